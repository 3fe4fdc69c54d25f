#include "state/storage.hpp"

#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace reliquary::state {
namespace {

constexpr std::size_t cache_line = 64;
constexpr std::size_t huge_page = std::size_t{2} << 20;

std::align_val_t get_alignment(std::size_t bytes) {
  return std::align_val_t{bytes < huge_page ? cache_line : huge_page};
}

}  // namespace

void* allocate_pages(std::size_t bytes) {
  void* memory = ::operator new(bytes, get_alignment(bytes));
#ifdef __linux__
  if (bytes >= huge_page) madvise(memory, bytes, MADV_HUGEPAGE);
#endif
  return memory;
}

void free_pages(void* memory, std::size_t bytes) {
  ::operator delete(memory, get_alignment(bytes));
}

}  // namespace reliquary::state
