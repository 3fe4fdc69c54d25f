# Writes the code of docs/embedding.md into the directory `out`. A block that starts with a path in a
# comment is that file, and the other C++ blocks continue the `main` of game/main.cpp. A `text` block
# is what the game before it prints.
/^```/ {
  language = substr($0, 4)
  file = language == "cpp" ? "game/main.cpp" : language == "text" ? game "/expected.txt" : ""
  first = NR + 1
  next
}
NR == first && language != "" && /^(#|\/\/) [a-z_]+\/[A-Za-z_.]+$/ { file = $2 }
file != "" {
  game = substr(file, 1, index(file, "/") - 1)
  files[file] = files[file] $0 "\n"
}
END {
  sub(/\n}\n/, "\n", files["game/main.cpp"])
  files["game/main.cpp"] = files["game/main.cpp"] "}\n"
  for (file in files) printf "%s", files[file] > (out "/" file)
}
