// Listeners, timers, tasks and animations as Lua sees them.
#pragma once
#include "animation/ticket.h"
#include "lua/script.h"

// Ends the function: lets go of what it has held since `mark`, and returns the ticket. NULL raises `error`,
// or else that memory ran out.
int lun_return_ticket(lua_State *L, lun_script *script, uint32_t mark, lun_ticket *ticket,
                      const lun_error *error);
// NULL if its screen has closed.
lun_ticket *lun_check_ticket(lua_State *L, int index);
void lun_open_tickets(lua_State *L);
