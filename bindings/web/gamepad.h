// Pads, which a page learns of only by asking.
#pragma once

#include "web/adapter.h"

void lun_web_read_pads(lun_web *adapter);
