#include "cli/prompt.hpp"

#include <histedit.h>

#include <algorithm>
#include <clocale>
#include <cstdio>
#include <format>
#include <print>

#include "common/text.hpp"

namespace reliquary::tools::cli {
namespace {

const char* get_prompt_text(EditLine*) { return "> "; }

void print_completions(const std::vector<std::string>& words) {
  constexpr std::size_t max_shown = 60;
  const std::span shown{words.data(), std::min(words.size(), max_shown)};
  std::print(
      "\n{}{}\n", escape_control_characters(join_text(shown, "  ")),
      words.size() > max_shown ? std::format("  and {} more", words.size() - max_shown) : "");
}

}  // namespace

Prompt::Prompt(Completer completer) : completer_{std::move(completer)}, history_{history_init()} {
  std::setlocale(LC_CTYPE, "");  // libedit drops what the locale does not know as characters
  editor_ = el_init("reliquary", stdin, stdout, stderr);
  HistEvent event;
  history(history_, &event, H_SETSIZE, 1000);
  history(history_, &event, H_SETUNIQUE, 1);
  el_set(editor_, EL_EDITOR, "emacs");
  el_set(editor_, EL_SIGNAL, 1);
  el_set(editor_, EL_PROMPT, get_prompt_text);
  el_set(editor_, EL_HIST, history, history_);
  el_set(editor_, EL_CLIENTDATA, this);
  // The narrow call would leak copies of the two texts.
  el_wset(editor_, EL_ADDFN, L"complete", L"Complete a word", complete);
  el_set(editor_, EL_BIND, "^I", "complete", nullptr);
  el_set(editor_, EL_BIND, "^R", "em-inc-search-prev", nullptr);
  el_set(editor_, EL_BIND, "^W", "ed-delete-prev-word", nullptr);
  el_set(editor_, EL_BIND, "\\e[3~", "ed-delete-next-char", nullptr);
  el_source(editor_, nullptr);
}

Prompt::~Prompt() {
  el_end(editor_);
  history_end(history_);
}

std::optional<std::string> Prompt::read() {
  int size = 0;
  const char* const prefix = el_gets(editor_, &size);
  if (prefix == nullptr || size <= 0) return {};
  std::string line{prefix};
  if (line.ends_with('\n')) line.pop_back();
  HistEvent event;
  if (!line.empty()) history(history_, &event, H_ENTER, line.c_str());
  return line;
}

unsigned char Prompt::complete(EditLine* editor, int) {
  void* self = nullptr;
  el_get(editor, EL_CLIENTDATA, &self);
  const LineInfo* const line = el_line(editor);
  const std::string before{line->buffer, line->cursor};
  const auto [begin, words] = static_cast<Prompt*>(self)->completer_(before);
  if (words.empty()) return CC_ERROR;
  const std::string& first = words.front();
  std::string common_prefix{
      first.begin(),
      std::mismatch(first.begin(), first.end(), words.back().begin(), words.back().end()).first};
  if (words.size() == 1 && !common_prefix.ends_with('=')) common_prefix += ' ';
  const std::string_view prefix = std::string_view{before}.substr(begin);
  if (common_prefix.size() <= prefix.size() && words.size() > 1) {
    print_completions(words);
    return CC_REDISPLAY;
  }
  const auto is_start = [](char byte) { return (byte & 0xc0) != 0x80; };
  el_deletestr(editor, static_cast<int>(std::count_if(prefix.begin(), prefix.end(), is_start)));
  el_insertstr(editor, common_prefix.c_str());
  return CC_REFRESH;
}

}  // namespace reliquary::tools::cli
