#include "beebworld/base.h"

const char *bw_version(void) {
    return BW_VERSION;
}

const char *bw_status_text(bw_status status) {
    switch (status) {
    case BW_OK:
        return "no error";
    case BW_INVALID:
        return "a value is outside its allowed range";
    case BW_DAMAGED:
        return "the snapshot is corrupt or truncated";
    case BW_WRONG_KIND:
        return "the snapshot is of another kind of world";
    case BW_TOO_NEW:
        return "the snapshot comes from a later release of beebworld";
    case BW_WRONG_DATA:
        return "the world's fingerprint does not match the data";
    }
    return "unknown status";
}
