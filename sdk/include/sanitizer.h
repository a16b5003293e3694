// msSanitizer's calls for an allocator that carves up device memory by itself.
#pragma once

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
__attribute__((visibility("default"))) void __sanitizer_report_malloc(void* ptr, uint64_t size);
__attribute__((visibility("default"))) void __sanitizer_report_free(void* ptr);
#ifdef __cplusplus
}
#endif

// The vendor's header and its manual spell these differently. As macros they leave the caller's
// line at the top of a stack.
#define SanitizerReportMalloc __sanitizer_report_malloc
#define sanitizerReportMalloc __sanitizer_report_malloc
#define SanitizerReportFree __sanitizer_report_free
#define sanitizerReportFree __sanitizer_report_free
