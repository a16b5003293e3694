#pragma once

// Small enough to travel in two registers.
struct Tiling {
  int first;
  int second;
  int third;
};
