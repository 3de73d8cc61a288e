// Plays the player's part in bench/screens. A screen says what to do by emitting "input"; see its common.lua.
#pragma once

#include <lunette/lunette.h>

typedef struct bench_player bench_player;

// There is one in a process.
bench_player *bench_player_for(lun_ui *ui);
// Sends the input that the last frame asked for.
void bench_player_act(bench_player *player, lun_ui *ui);
