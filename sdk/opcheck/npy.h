// NumPy's .npy files.
#pragma once

#include "sdk/opcheck/dtypes.h"

namespace ksan::opcheck {

// Reads versions 1 to 3, in either byte order and in C or Fortran order. Two opaque bytes, as
// ml_dtypes saves them, are a bfloat16.
Array ReadNpy(const fs::path& path);

// NumPy has no bfloat16, so that is written as float32; other types that it lacks, as their bytes.
void WriteNpy(const fs::path& path, const Array& array);

}  // namespace ksan::opcheck
