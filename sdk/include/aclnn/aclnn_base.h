// Another name of the same header.
#pragma once

#include "aclnn/acl_meta.h"
