// How a kernel reads its tiling data and tests its tiling key. An operator's build defines
// TILING_KEY_VAR, and KSAN_TILING_STRUCT for GET_TILING_DATA. Unit tests may define any of these.
#pragma once

#if !defined(TILING_KEY_VAR) && !defined(KSAN_OPERATOR_KERNEL)
#include "ksan/abi/tiling_key.h"
#define TILING_KEY_VAR ksan_tiling_key()
#endif

#ifndef __tiling_data_ptr__
#define __tiling_data_ptr__ __gm__
#endif

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names.
#ifndef GET_TILING_DATA_WITH_STRUCT
#define GET_TILING_DATA_WITH_STRUCT(type, name, tiling) \
  type name;                                            \
  __builtin_memcpy((void*)&name, (const void*)(tiling), sizeof name);
#endif

#ifndef GET_TILING_DATA
#define GET_TILING_DATA(name, tiling) \
  KSAN_TILING_STRUCT name;            \
  __builtin_memcpy((void*)&name, (const void*)(tiling), sizeof name);
#endif

#ifndef GET_TILING_DATA_MEMBER
#define GET_TILING_DATA_MEMBER(type, member, name, tiling) \
  decltype(type::member) name;                             \
  __builtin_memcpy((void*)&name, &((const type*)(tiling))->member, sizeof name);
#endif

#ifndef GET_TILING_DATA_PTR_WITH_STRUCT
#define GET_TILING_DATA_PTR_WITH_STRUCT(type, name, tiling) type* name = (type*)(tiling);
#endif

#ifndef COPY_TILING_WITH_STRUCT
#define COPY_TILING_WITH_STRUCT(type, source, name) \
  const type name##_copy = (source);                \
  const type* name = &name##_copy;
#endif

#ifndef COPY_TILING_WITH_ARRAY
#define COPY_TILING_WITH_ARRAY(type, count, source, name)      \
  type name##_copy[count];                                     \
  __builtin_memcpy(name##_copy, (source), sizeof name##_copy); \
  const type(*name)[count] = &name##_copy;
#endif
// NOLINTEND(bugprone-macro-parentheses)

// A scan leaves the rest in the preprocessed text, where the kernel's build reads them.
#ifndef KSAN_OPERATOR_SCAN

#ifndef TILING_KEY_IS
#define TILING_KEY_IS(key) (TILING_KEY_VAR == (key))
#endif
#ifndef TILING_KEY_LIST
#define TILING_KEY_LIST(first, second) (TILING_KEY_IS(first) || TILING_KEY_IS(second))
#endif
#ifndef REGISTER_TILING_DEFAULT
#define REGISTER_TILING_DEFAULT(...)
#endif
#ifndef REGISTER_TILING_FOR_TILINGKEY
#define REGISTER_TILING_FOR_TILINGKEY(...)
#endif
#ifndef REGISTER_NONE_TILING
#define REGISTER_NONE_TILING
#endif

#endif
