#pragma once

constexpr int kAddend = 1;

extern __gm__ int device_variable;
__aicore__ int Compute(int value);
