// The codes of element types and layouts. Operators compare them with DTYPE and FORMAT macros in
// #if lines, where a name that is no macro would silently equal the first. A program that launches
// its kernels itself gets enumerators, since its host code qualifies the same names.
#pragma once

#if defined(KSAN_OPERATOR_KERNEL) || defined(KSAN_TILING_STRUCT) || \
    defined(KSAN_KERNEL_LIBRARY) || defined(KSAN_CPU_DEBUG)

#define DT_FLOAT 0
#define DT_FLOAT16 1
#define DT_INT8 2
#define DT_INT32 3
#define DT_UINT8 4
#define DT_INT16 6
#define DT_UINT16 7
#define DT_UINT32 8
#define DT_INT64 9
#define DT_UINT64 10
#define DT_DOUBLE 11
#define DT_BOOL 12
#define DT_STRING 13
#define DT_DUAL_SUB_INT8 14
#define DT_DUAL_SUB_UINT8 15
#define DT_COMPLEX64 16
#define DT_COMPLEX128 17
#define DT_QINT8 18
#define DT_QINT16 19
#define DT_QINT32 20
#define DT_QUINT8 21
#define DT_QUINT16 22
#define DT_RESOURCE 23
#define DT_STRING_REF 24
#define DT_DUAL 25
#define DT_VARIANT 26
#define DT_BF16 27
// Host code beside a kernel often has an enumerator of this name.
#ifdef KSAN_OPERATOR_KERNEL
#define DT_UNDEFINED 28
#endif
#define DT_INT4 29
#define DT_UINT1 30
#define DT_INT2 31
#define DT_UINT2 32
#define DT_COMPLEX32 33
#define DT_HIFLOAT8 34
#define DT_FLOAT8_E5M2 35
#define DT_FLOAT8_E4M3FN 36
#define DT_FLOAT8_E8M0 37
#define DT_FLOAT6_E3M2 38
#define DT_FLOAT6_E2M3 39
#define DT_FLOAT4_E2M1 40
#define DT_FLOAT4_E1M2 41
#define DT_MAX 42

#define FORMAT_NCHW 0
#define FORMAT_NHWC 1
#define FORMAT_ND 2
#define FORMAT_NC1HWC0 3
#define FORMAT_FRACTAL_Z 4
#define FORMAT_NC1HWC0_C04 12
#define FORMAT_FRACTAL_Z_C04 13
#define FORMAT_CHWN 14
#define FORMAT_HWCN 16
#define FORMAT_NDHWC 27
#define FORMAT_FRACTAL_ZZ 28
#define FORMAT_FRACTAL_NZ 29
#define FORMAT_NCDHW 30
#define FORMAT_DHWCN 31
#define FORMAT_NDC1HWC0 32
#define FORMAT_FRACTAL_Z_3D 33
#define FORMAT_CN 34
#define FORMAT_NC 35
#define FORMAT_DHWNC 36
#define FORMAT_NCL 47

#else

namespace AscendC {

enum DataType {
  DT_FLOAT,
  DT_FLOAT16,
  DT_INT8,
  DT_INT32,
  DT_UINT8,
  DT_INT16 = 6,
  DT_UINT16,
  DT_UINT32,
  DT_INT64,
  DT_UINT64,
  DT_DOUBLE,
  DT_BOOL,
  DT_STRING,
  DT_DUAL_SUB_INT8,
  DT_DUAL_SUB_UINT8,
  DT_COMPLEX64,
  DT_COMPLEX128,
  DT_QINT8,
  DT_QINT16,
  DT_QINT32,
  DT_QUINT8,
  DT_QUINT16,
  DT_RESOURCE,
  DT_STRING_REF,
  DT_DUAL,
  DT_VARIANT,
  DT_BF16,
  DT_UNDEFINED,
  DT_INT4,
  DT_UINT1,
  DT_INT2,
  DT_UINT2,
  DT_COMPLEX32,
  DT_HIFLOAT8,
  DT_FLOAT8_E5M2,
  DT_FLOAT8_E4M3FN,
  DT_FLOAT8_E8M0,
  DT_FLOAT6_E3M2,
  DT_FLOAT6_E2M3,
  DT_FLOAT4_E2M1,
  DT_FLOAT4_E1M2,
  DT_MAX
};

enum Format {
  FORMAT_NCHW,
  FORMAT_NHWC,
  FORMAT_ND,
  FORMAT_NC1HWC0,
  FORMAT_FRACTAL_Z,
  FORMAT_NC1HWC0_C04 = 12,
  FORMAT_FRACTAL_Z_C04,
  FORMAT_CHWN,
  FORMAT_HWCN = 16,
  FORMAT_NDHWC = 27,
  FORMAT_FRACTAL_ZZ,
  FORMAT_FRACTAL_NZ,
  FORMAT_NCDHW,
  FORMAT_DHWCN,
  FORMAT_NDC1HWC0,
  FORMAT_FRACTAL_Z_3D,
  FORMAT_CN,
  FORMAT_NC,
  FORMAT_DHWNC,
  FORMAT_NCL = 47
};

}  // namespace AscendC

#endif
