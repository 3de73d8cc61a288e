// The rules: wardens hold an island against raiders, and the player casts spells and gives orders.
// The side that first fells GOAL of the other wins.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { UNITS = 50, FULL_HEALTH = 100, FULL_MANA = 100, GOAL = 40, MOST_HITS = 128 };

typedef enum side { WARDENS, RAIDERS } side;
typedef enum order { HOLD, CHARGE, ORDER_COUNT } order;
typedef enum spell_kind { SMITE, MEND, SPELL_COUNT } spell_kind;

typedef struct spell {
  const char *name;
  int cost, damage; // mending does negative damage
  float radius;
} spell;

extern const spell spells[SPELL_COUNT];
extern const char *const side_names[], *const order_names[];

typedef struct unit {
  const char *name;
  side side;
  int health;
  float x, z, heading, stride;
  float rest, hurt; // seconds until it can strike; for which it flashes
} unit;

typedef struct hit {
  int unit, damage;
  bool is_spell, fell;
} hit;

typedef struct blast {
  spell_kind kind;
  float x, z, life; // from 1 to 0
} blast;

typedef struct battle {
  unit units[UNITS];
  hit hits[MOST_HITS]; // since the game last emptied this
  int hit_count, felled[2];
  blast blast;
  order order;
  spell_kind spell;
  float mana, time;
  uint32_t seed;
} battle;

void battle_start(battle *self);
void battle_step(battle *self, float dt);
// Casts the chosen spell, if there is mana for it.
void battle_cast(battle *self, float x, float z);
bool battle_is_over(const battle *self);
// Below 1 on land.
float island_reach(float x, float z);
