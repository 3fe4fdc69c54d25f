#include "compiler/loading/parsing.hpp"

#include <atomic>
#include <thread>

#include "mods/path_diagnostics.hpp"
#include "support/encoding.hpp"
#include "support/limits.hpp"
#include "support/parallel.hpp"
#include "syntax/nyan/reader.hpp"
#include "syntax/yaml/reader.hpp"

std::shared_ptr<reliquary::ParseCache> reliquary::make_parse_cache() {
  return std::make_shared<ParseCache>();
}

namespace reliquary::loading {
namespace {

using declarations::ParsedFile;

// Keeps the file's text without NUL bytes as a skipped range, so that the names in it cause no
// further errors.
void mark_unparsable(ParsedFile& file) {
  std::string text{file.source_text};
  std::erase(text, '\0');
  file.source = std::make_shared<support::Source>(file.source->path(), std::move(text));
  file.source_text = file.source->text();
  file.skipped_ranges = {{0, static_cast<std::uint32_t>(file.source_text.size())}};
}

void shrink_to_fit(ParsedFile& file) {
  file.objects.shrink_to_fit();
  file.details.shrink_to_fit();
  file.statements.shrink_to_fit();
  file.nodes.shrink_to_fit();
  file.tokens.shrink_to_fit();
  file.fields.shrink_to_fit();
}

class ParallelParser {
 public:
  ParallelParser(std::span<const std::string> paths, const FileSystem& files,
                 const LoadOptions& options)
      : paths_{paths}, files_{files}, options_{options}, jobs_(paths.size()) {}

  std::vector<SharedFile> run(std::vector<Diagnostic>& diagnostics) {
    const unsigned threads = support::resolve_thread_count(options_.threads);
    support::run_in_parallel(jobs_.size(), threads, [this](std::size_t i) { start(i); });
    for (Job& job : jobs_) {
      if (job.large && !exceeds_object_limit()) finish(job, parse(std::move(job.large), threads));
    }
    if (options_.progress) options_.progress(jobs_.size(), jobs_.size());

    std::vector<SharedFile> parsed(jobs_.size());
    if (options_.cache) options_.cache->by_path.clear();
    if (exceeds_object_limit()) {
      diagnostics.push_back(
          mods::make_path_diagnostic(paths_.back(), support::limits::too_many_objects()));
      return parsed;
    }
    for (std::size_t i = 0; i < jobs_.size(); ++i) {
      parsed[i] = std::move(jobs_[i].parsed);
      if (!parsed[i]) diagnostics.push_back(mods::make_unreadable_error(paths_[i], jobs_[i].error));
      if (parsed[i] && options_.cache) options_.cache->by_path.emplace(paths_[i], parsed[i]);
    }
    return parsed;
  }

 private:
  struct Job {
    SharedFile parsed;
    std::shared_ptr<const support::Source> large;  // parsed later, with all threads
    std::string error;
  };

  [[nodiscard]] bool exceeds_object_limit() const { return objects_ > support::limits::objects; }

  [[nodiscard]] SharedFile find_cached(const std::string& path, std::string_view text) const {
    if (!options_.cache) return {};
    const auto found = options_.cache->by_path.find(path);
    if (found == options_.cache->by_path.end()) return {};
    const ParsedFile& file = *found->second;
    return file.source_text == text && file.diagnostics.empty() ? found->second : nullptr;
  }

  void start(std::size_t i) {
    constexpr std::size_t large_size = 256 << 10;
    if (exceeds_object_limit()) return;
    Expected<std::string> text = files_.read(paths_[i], support::limits::file_size + 1);
    if (!text) {
      jobs_[i].error = text.error();
    } else if (SharedFile unchanged = find_cached(paths_[i], *text)) {
      finish(jobs_[i], std::move(unchanged));
    } else {
      const bool large =
          text->size() > large_size && detect_language(paths_[i]) == SourceLanguage::yaml;
      auto source = std::make_shared<const support::Source>(paths_[i], *std::move(text));
      if (large) {
        jobs_[i].large = std::move(source);
      } else {
        finish(jobs_[i], parse(std::move(source), 1));
      }
    }
  }

  void finish(Job& job, SharedFile parsed) {
    objects_ += parsed->objects.size();
    job.parsed = std::move(parsed);
    const std::size_t done = ++done_;
    if (options_.progress && std::this_thread::get_id() == caller_ && done < jobs_.size()) {
      options_.progress(done, jobs_.size());
    }
  }

  std::span<const std::string> paths_;
  const FileSystem& files_;
  const LoadOptions& options_;
  std::vector<Job> jobs_;
  std::atomic<std::size_t> done_ = 0;
  std::atomic<std::size_t> objects_ = 0;
  std::thread::id caller_ = std::this_thread::get_id();
};

}  // namespace

SharedFile parse(std::shared_ptr<const support::Source> source, unsigned threads) {
  auto file = std::make_shared<ParsedFile>();
  file->source = std::move(source);
  file->source_text = file->source->text();
  const bool is_nyan = detect_language(file->source->path()) == SourceLanguage::nyan;
  file->language = is_nyan ? &nyan::language : &yaml::language;
  if (support::Reporter reporter{*file->source, file->diagnostics};
      !support::check_encoding(reporter)) {
    mark_unparsable(*file);
  } else if (is_nyan) {
    nyan::read(*file);
  } else {
    yaml::read(*file, threads);
  }
  shrink_to_fit(*file);
  return file;
}

std::vector<SharedFile> parse_files(std::span<const std::string> paths, const FileSystem& files,
                                    const LoadOptions& options,
                                    std::vector<Diagnostic>& diagnostics) {
  return ParallelParser{paths, files, options}.run(diagnostics);
}

}  // namespace reliquary::loading
