// The vendor's CPU build needs this header for <<<...>>>, which ksan-cc always understands.
#pragma once
