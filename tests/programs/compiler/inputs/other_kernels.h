#pragma once

extern "C" __global__ __vector__ void declared_elsewhere(__gm__ int* out, int value);

inline void LaunchFromHeader(int* out) { declared_elsewhere<<<1, nullptr, nullptr>>>(out, 8); }

void LaunchOtherSameName(int* out);
