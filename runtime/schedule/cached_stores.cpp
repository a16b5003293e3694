#include "runtime/schedule/cached_stores.h"

#include <utility>

namespace ksan::runtime {

using shadow::Range;

const std::byte* CachedStores::Load(uint32_t core, Range bytes, const std::byte* memory) {
  if (DirtyLines(core) == 0) {
    return memory;
  }
  loaded_.assign(memory, memory + bytes.size());
  Overlay(core, bytes, loaded_.data());
  return loaded_.data();
}

void CachedStores::Overlay(uint32_t core, Range bytes, std::byte* copy) const {
  for (uint64_t address = bytes.begin; address < bytes.end; ++address) {
    const auto line = lines_.find({address / kLineBytes, core});
    if (line != lines_.end() && line->second.stored[address % kLineBytes]) {
      copy[address - bytes.begin] = line->second.bytes[address % kLineBytes];
    }
  }
}

std::byte* CachedStores::Store(uint32_t core, Range bytes, std::byte* memory) {
  TakeLastStore();
  last_store_.core = core;
  last_store_.bytes = bytes;
  last_store_.memory = memory;
  last_store_.value.assign(memory, memory + bytes.size());
  Overlay(core, bytes, last_store_.value.data());
  return last_store_.value.data();
}

void CachedStores::TakeLastStore() {
  const Range bytes = std::exchange(last_store_.bytes, {});
  for (uint64_t address = bytes.begin; address < bytes.end; ++address) {
    const uint64_t offset = address % kLineBytes;
    const auto [entry, is_new] = lines_.try_emplace({address / kLineBytes, last_store_.core});
    Line& line = entry->second;
    if (is_new) {
      line.memory = last_store_.memory + (address - bytes.begin) - offset;
      dirty_[last_store_.core].insert(address / kLineBytes);
    }
    line.bytes[offset] = last_store_.value[address - bytes.begin];
    line.stored.set(offset);
  }
}

size_t CachedStores::DirtyLines(uint32_t core) {
  TakeLastStore();
  const auto dirty = dirty_.find(core);
  return dirty != dirty_.end() ? dirty->second.size() : 0;
}

bool CachedStores::IsDirty(uint32_t core, uint64_t address) {
  TakeLastStore();
  return lines_.contains({address / kLineBytes, core});
}

void CachedStores::WriteBack(Key key) {
  const Line line = lines_.extract(key).mapped();
  const auto written = line.stored | line.stale;
  for (auto rival = lines_.lower_bound({key.first, 0});
       rival != lines_.end() && rival->first.first == key.first; ++rival) {
    Line& copy = rival->second;
    const auto overtaken = written & ~copy.stored & ~copy.stale;
    for (size_t offset = 0; offset < kLineBytes; ++offset) {
      if (overtaken[offset]) {
        copy.bytes[offset] = line.memory[offset];
      }
    }
    copy.stale |= overtaken;
  }
  for (size_t offset = 0; offset < kLineBytes; ++offset) {
    if (written[offset]) {
      line.memory[offset] = line.bytes[offset];
    }
  }
}

bool CachedStores::WriteBack(uint32_t core, uint64_t address) {
  if (!IsDirty(core, address)) {
    return false;
  }
  dirty_[core].erase(address / kLineBytes);
  if (dirty_[core].empty()) {
    dirty_.erase(core);
  }
  WriteBack(Key{address / kLineBytes, core});
  return true;
}

bool CachedStores::WriteBack(uint32_t core) {
  if (DirtyLines(core) == 0) {
    return false;
  }
  const auto dirty = dirty_.extract(core);
  for (const uint64_t line : dirty.mapped()) {
    WriteBack(Key{line, core});
  }
  return true;
}

void CachedStores::EndCore(uint32_t core) {
  // Bounds the memory, and the rivals of a line that all blocks write.
  constexpr size_t kMostEnded = 64;
  if (ended_.size() == kMostEnded) {
    WriteBackEnded();
  }
  if (DirtyLines(core) != 0) {
    ended_.push_back(core);
  }
}

bool CachedStores::WriteBackEnded() {
  for (const uint32_t core : ended_) {
    WriteBack(core);
  }
  return !std::exchange(ended_, {}).empty();
}

void CachedStores::WriteBackAll() {
  WriteBackEnded();
  TakeLastStore();
  while (!dirty_.empty()) {
    WriteBack(dirty_.begin()->first);
  }
}

}  // namespace ksan::runtime
