// The chip's description, as tiling contexts hand it out.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "ksan/operator/tables.h"

namespace fe {

enum class LocalMemType { L0_A, L0_B, L0_C, L1, L2, UB, HBM, RESERVED };

class KSAN_OPERATOR_API PlatFormInfos {
 public:
  uint32_t GetCoreNum() const;
  uint32_t GetCoreNumByType(const std::string& type) const { return CoresOfType(type.c_str()); }
  void GetLocalMemSize(const LocalMemType& type, uint64_t& size) const;

  // Reads an entry of the chip's description file. One that ksan lacks is reported as unsupported.
  bool GetPlatformRes(const std::string& label, const std::string& key, std::string& value) const {
    char text[kLongestEntry] = {};
    const bool found = ReadEntry(label.c_str(), key.c_str(), text);
    value = text;
    return found;
  }
  bool GetPlatformResWithLock(const std::string& label, const std::string& key,
                              std::string& value) const {
    return GetPlatformRes(label, key, value);
  }

 private:
  static constexpr size_t kLongestEntry = 64;

  static uint32_t CoresOfType(const char* type);
  static bool ReadEntry(const char* label, const char* key, char* text);
};

}  // namespace fe
