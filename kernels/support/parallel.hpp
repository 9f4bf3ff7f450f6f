#pragma once

#include <algorithm>
#include <functional>

#include "assay/kernels/support/numbers.hpp"

namespace assay {

// Runs tasks 0 to count - 1, perhaps concurrently, and waits for them. Kernels own no threads; the
// caller lends its own through this function.
using Parallel = std::function<void(std::size_t count, const std::function<void(std::size_t)>&)>;

// Calls `body(first, count)` for each batch of some rows.
template <class Body>
void in_batches(const Parallel& parallel, std::size_t rows, Body body) {
  // Few rows make small tasks, so that they too are spread over many threads.
  constexpr std::size_t enough_tasks = 64;
  const std::size_t task_rows =
      batch_rows * std::clamp<std::size_t>(rows / batch_rows / enough_tasks, 4, 32);
  parallel(divide_up(rows, task_rows), [&](std::size_t task) {
    const std::size_t end = std::min(rows, (task + 1) * task_rows);
    for (std::size_t first = task * task_rows; first < end; first += batch_rows)
      body(first, std::min(batch_rows, end - first));
  });
}

template <class T>
void fill(const Parallel& parallel, T* values, std::size_t count, T value) {
  in_batches(parallel, count, [=](std::size_t first, std::size_t some) {
    std::fill_n(values + first, some, value);
  });
}

// Relaxed atomics on plain arrays that several tasks write at once. Waiting for the tasks to end
// provides all the ordering needed.
namespace relaxed {

template <class T>
T load(const T& at) {
  return __atomic_load_n(&at, __ATOMIC_RELAXED);
}

template <class T>
void store(T& at, T value) {
  __atomic_store_n(&at, value, __ATOMIC_RELAXED);
}

template <class T>
T exchange(T& at, T value) {
  return __atomic_exchange_n(&at, value, __ATOMIC_RELAXED);
}

template <class T>
T add(T& at, T value) {
  return __atomic_fetch_add(&at, value, __ATOMIC_RELAXED);
}

template <class T>
void set_bits(T& at, T bits) {
  if ((load(at) & bits) != bits) __atomic_fetch_or(&at, bits, __ATOMIC_RELAXED);
}

// Compare-and-swap. On failure, `expected` is set to the value found.
template <class T>
bool replace(T& at, T& expected, T value) {
  return __atomic_compare_exchange_n(&at, &expected, value, false, __ATOMIC_RELAXED,
                                     __ATOMIC_RELAXED);
}

}  // namespace relaxed
}  // namespace assay
