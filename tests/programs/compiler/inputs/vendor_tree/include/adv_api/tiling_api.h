#pragma once

int TilingSide();
