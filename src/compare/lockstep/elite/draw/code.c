/* The original's code that corresponds to drawing. */
#include "compare/lockstep/elite/original.h"

/* clang-format off */
static const code_range cassette[] = {
    {"ships", 0x4d15, 0x4d5b}, {"ships", 0x4db5, 0x5412}, {"clipping", 0x5412, 0x5639},
    {"projection", 0x28de, 0x295f}, {"projection", 0x3d5a, 0x3d92}, {"projection", 0x4200, 0x4225},
    {"planet", 0x1b18, 0x1bb2}, {"planet", 0x2997, 0x29dd}, {"planet", 0x3d92, 0x3f4e},
    {"planet", 0x407c, 0x412c}, {"planet", 0x4186, 0x41be}, {"planet", 0x41c0, 0x4200},
    {"sun", 0x3f4e, 0x407c}, {"sun", 0x4136, 0x4186}, {"plotting", 0x1877, 0x19f4},
    {"plotting", 0x1a15, 0x1a9b}, {0}};

static const code_range disc[] = {
    {"ships", 0x4772, 0x47b8}, {"ships", 0x4812, 0x4e19}, {"ships", 0x4f3f, 0x4f9f},
    {"clipping", 0x4e19, 0x4f3f}, {"clipping", 0x4f9f, 0x50a0}, {"projection", 0x297e, 0x29ff},
    {"projection", 0x3856, 0x388e}, {"projection", 0x3cfa, 0x3d1f}, {"planet", 0x196b, 0x1a05},
    {"planet", 0x2a3c, 0x2a82}, {"planet", 0x388e, 0x3a49}, {"planet", 0x3b76, 0x3c26},
    {"planet", 0x3c80, 0x3cb8}, {"planet", 0x3cba, 0x3cfa}, {"sun", 0x3a49, 0x3b76},
    {"sun", 0x3c30, 0x3c80}, {"plotting", 0x16c4, 0x1841}, {"plotting", 0x1868, 0x18ee}, {0}};

static const code_range electron[] = {
    {"ships", 0x45af, 0x45f5}, {"ships", 0x464f, 0x4cac}, {"clipping", 0x4cac, 0x4ed3},
    {"projection", 0x255f, 0x25e0}, {"projection", 0x3973, 0x39ab}, {"projection", 0x3acc, 0x3af1},
    {"planet", 0x1893, 0x192d}, {"planet", 0x2618, 0x265e}, {"planet", 0x39ab, 0x3a88},
    {"planet", 0x3a92, 0x3aca}, {"plotting", 0x1621, 0x17f9}, {"plotting", 0x1814, 0x181b}, {0}};

static const code_range master[] = {
    {"ships", 0x6fd9, 0x7017}, {"ships", 0x7096, 0x76a8}, {"ships", 0x78d1, 0x7935},
    {"clipping", 0x76a8, 0x78d1}, {"projection", 0x4745, 0x47dc}, {"projection", 0x5ca6, 0x5cde},
    {"projection", 0x614f, 0x6174}, {"planet", 0x35c2, 0x365d}, {"planet", 0x4819, 0x485f},
    {"planet", 0x5cde, 0x5e99}, {"planet", 0x5fcc, 0x607d}, {"planet", 0x60d5, 0x610d},
    {"planet", 0x610f, 0x614f}, {"sun", 0x5e99, 0x5fcc}, {"sun", 0x6087, 0x60d5},
    {"plotting", 0x1748, 0x1df5, IN_PLOTTER}, {0}};

static const code_range second_processor[] = {
    {"ships", 0x5f00, 0x5f46}, {"ships", 0x5fd4, 0x6639}, {"clipping", 0x6639, 0x6877},
    {"projection", 0x30cb, 0x314c}, {"projection", 0x45a7, 0x45df}, {"projection", 0x4a60, 0x4a85},
    {"planet", 0x1f24, 0x1f8e}, {"planet", 0x3189, 0x31cf}, {"planet", 0x45df, 0x47a9},
    {"planet", 0x48d9, 0x4994}, {"planet", 0x49e6, 0x4a1e}, {"planet", 0x4a20, 0x4a60},
    {"sun", 0x47a9, 0x48d9}, {"sun", 0x4994, 0x49e6}, {"plotting", 0x2f45, 0x3626, IN_PLOTTER}, {0}};

static const code_range nes[] = {
    {"ships", 0x9f8d, 0xa65d, NES_DRAWING_BANK}, {"ships", 0xa7b0, 0xa7ca, NES_DRAWING_BANK},
    {"clipping", 0xa65d, 0xa7b0, NES_DRAWING_BANK}, {"clipping", 0xa7ca, 0xa8f2, NES_DRAWING_BANK},
    {"projection", 0xf4e0, 0xf54c}, {"projection", 0xf981, 0xfa32},
    {"planet", 0xaa54, 0xac15, NES_DRAWING_BANK}, {"planet", 0xaf7b, 0xaffb, NES_DRAWING_BANK},
    {"planet", 0xb077, 0xb0af, NES_DRAWING_BANK}, {"planet", 0xb0b3, 0xb1be, NES_DRAWING_BANK},
    {"sun", 0xac15, 0xaf7b, NES_DRAWING_BANK}, {"sun", 0xaffb, 0xb077, NES_DRAWING_BANK},
    {"plotting", 0xdc0f, 0xe33e}, {0}};
/* clang-format on */

const code_range *const bwi_elite_drawing_code[GAME_COUNT] = {
    [GAME_ELITE_CASSETTE] = cassette,       [GAME_ELITE_DISC] = disc,
    [GAME_ELITE_ELECTRON] = electron,       [GAME_ELITE_MASTER] = master,
    [GAME_ELITE_6502SP] = second_processor, [GAME_ELITE_NES] = nes,
};
