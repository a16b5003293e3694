#pragma once

constexpr int kFromVendorTiles = 1;
