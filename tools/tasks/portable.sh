# shellcheck shell=bash
# task: portable [BUILD…]     the same hashes from gcc, clang, libc++ and aarch64
source tools/tasks/toolchains/driver.sh

builds=("$@")
if (($# == 0)); then builds=(gcc gcc-O0 clang libc++ aarch64); fi
pins=tests/determinism/pinned.txt
output_directory=$PWD/build/portable

# Turkish has a decimal comma, and a non-ASCII case mapping for the letter I.
make_locale() {
  install_packages locales
  mkdir -p "$output_directory/locales"
  [[ -d $output_directory/locales/tr_TR.UTF-8 ]] || localedef -i tr_TR -f UTF-8 "$output_directory/locales/tr_TR.UTF-8"
}

for name in "${builds[@]}"; do
  build_driver "$name"
done
make_locale
export LOCPATH=$output_directory/locales

for name in "${builds[@]}"; do
  rm -rf "$output_directory/$name.saves"
  mkdir "$output_directory/$name.saves"
  run_driver "$name" pinned saves="$output_directory/$name.saves" | diff $pins -
  echo "$name: produces the pinned hashes"
done

for name in "${builds[@]}"; do
  for writer in "${builds[@]}"; do
    run_driver "$name" resumed saves="$output_directory/$writer.saves" threads=4 order=reverse \
      locale=tr_TR.UTF-8 | diff <(grep resumed $pins) -
  done
  echo "$name: resumes the saves of ${builds[*]}, in Turkish, on 4 threads, with directories reversed"
done
