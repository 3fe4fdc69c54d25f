#include "heap.hpp"

#include <malloc.h>

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdlib>
#include <new>

namespace {

// Blocks carry no header and nothing is counted without a meter, so timings are not disturbed.
std::atomic<bool> is_metering;
std::atomic<std::int64_t> allocation_count;
std::atomic<std::int64_t> live_bytes;
std::atomic<std::int64_t> peak_bytes;

constexpr std::size_t default_alignment = alignof(std::max_align_t);

#ifdef _WIN32
void* allocate_block(std::size_t size, std::size_t alignment) {
  return _aligned_malloc(size, alignment);
}
std::size_t get_block_size(void* block, std::size_t alignment) {
  return _aligned_msize(block, alignment, 0);
}
void free_block(void* block) { _aligned_free(block); }
#else
void* allocate_block(std::size_t size, std::size_t alignment) {
  if (alignment <= default_alignment) return std::malloc(size);
  return std::aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
}
std::size_t get_block_size(void* block, std::size_t /*alignment*/) {
  return malloc_usable_size(block);
}
void free_block(void* block) { std::free(block); }
#endif

void* allocate(std::size_t size, std::size_t alignment) {
  void* block = allocate_block(std::max<std::size_t>(size, 1), alignment);
  if (block == nullptr) throw std::bad_alloc{};
  if (is_metering.load(std::memory_order_relaxed)) {
    ++allocation_count;
    const std::int64_t current_bytes = live_bytes +=
        static_cast<std::int64_t>(get_block_size(block, alignment));
    for (std::int64_t previous_peak = peak_bytes;
         previous_peak < current_bytes &&
         !peak_bytes.compare_exchange_weak(previous_peak, current_bytes);) {
    }
  }
  return block;
}

void* try_allocate(std::size_t size, std::size_t alignment) noexcept try {
  return allocate(size, alignment);
} catch (const std::bad_alloc&) {
  return nullptr;
}

void release(void* block, std::size_t alignment) {
  if (block != nullptr && is_metering.load(std::memory_order_relaxed)) {
    live_bytes -= static_cast<std::int64_t>(get_block_size(block, alignment));
  }
  free_block(block);
}

}  // namespace

// The array forms call these.
void* operator new(std::size_t size) { return allocate(size, default_alignment); }
void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
  return try_allocate(size, default_alignment);
}
void* operator new(std::size_t size, std::align_val_t alignment) {
  return allocate(size, static_cast<std::size_t>(alignment));
}
void operator delete(void* block) noexcept { release(block, default_alignment); }
void operator delete(void* block, std::size_t) noexcept { release(block, default_alignment); }
void operator delete(void* block, std::align_val_t alignment) noexcept {
  release(block, static_cast<std::size_t>(alignment));
}
void operator delete(void* block, std::size_t, std::align_val_t alignment) noexcept {
  release(block, static_cast<std::size_t>(alignment));
}

namespace reliquary::test {

HeapMeter::HeapMeter() {
  allocation_count = live_bytes = peak_bytes = 0;
  is_metering = true;
}

HeapMeter::~HeapMeter() { is_metering = false; }

std::int64_t HeapMeter::get_allocation_count() const { return allocation_count; }
std::int64_t HeapMeter::get_live_bytes() const { return live_bytes; }
std::int64_t HeapMeter::get_peak_bytes() const { return peak_bytes; }

}  // namespace reliquary::test
