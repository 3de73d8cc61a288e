// The formula is a part of C. It is compiled into steps that work on a stack, with each operator behind its
// operands.
#include "locale/plural_rule.h"

#include <math.h>

enum { MOST_STEPS = 256, DEEPEST = 32, FORM_OF_FRACTIONS = 2 };

typedef enum operation {
  OR,
  AND,
  EQUAL,
  UNEQUAL,
  AT_MOST,
  AT_LEAST,
  LESS,
  MORE,
  ADD,
  SUBTRACT,
  MULTIPLY,
  DIVIDE,
  REMAINDER,
  BINARY_COUNT,
  NOT = BINARY_COUNT,
  CHOOSE,
  PUSH_COUNT,
  PUSH_CONSTANT
} operation;

// One that starts as another does comes before it. A higher precedence binds more tightly.
static const struct {
  const char *sign;
  int precedence;
} operators[BINARY_COUNT] = {
    [OR] = {"||", 1},      [AND] = {"&&", 2},      [EQUAL] = {"==", 3},   [UNEQUAL] = {"!=", 3},
    [AT_MOST] = {"<=", 4}, [AT_LEAST] = {">=", 4}, [LESS] = {"<", 4},     [MORE] = {">", 4},
    [ADD] = {"+", 5},      [SUBTRACT] = {"-", 5},  [MULTIPLY] = {"*", 6}, [DIVIDE] = {"/", 6},
    [REMAINDER] = {"%", 6}};

typedef struct step {
  uint32_t operation, constant;
} step;

typedef struct compiler {
  lun_slice rest;
  step steps[MOST_STEPS];
  uint32_t count;
  int depth;
  lun_error *error;
} compiler;

static bool take(compiler *job, const char *word) {
  lun_skip_spaces(&job->rest);
  return lun_take_word(&job->rest, word);
}

static bool expected(compiler *job, const char *what) {
  if (job->rest.size == 0) return LUN_FAIL(job->error, "expected %s at its end", what);
  return LUN_FAIL(job->error, "expected %s before '%.*s'", what, LUN_SHOWN(job->rest));
}

static bool emit(compiler *job, operation what, uint32_t constant) {
  if (job->count == MOST_STEPS) return LUN_FAIL(job->error, "it has more than %d terms", MOST_STEPS);
  job->steps[job->count] = (step){.operation = what, .constant = constant};
  job->count++;
  return true;
}

static bool compile_choice(compiler *job);

static bool compile_constant(compiler *job) {
  lun_slice digits = lun_take_while(&job->rest, lun_is_digit);
  if (digits.size == 0) return expected(job, "n or a number");
  uint64_t constant = 0;
  for (size_t i = 0; i < digits.size && constant <= UINT32_MAX; i++)
    constant = constant * 10 + (uint64_t)(digits.text[i] - '0');
  if (constant > UINT32_MAX) return LUN_FAIL(job->error, "%.*s is too large", LUN_SHOWN(digits));
  return emit(job, PUSH_CONSTANT, (uint32_t)constant);
}

static bool compile_operand(compiler *job) {
  int negations = 0;
  while (take(job, "!")) negations++;
  bool ok;
  if (take(job, "("))
    ok = compile_choice(job) && (take(job, ")") || expected(job, "')'"));
  else
    ok = take(job, "n") ? emit(job, PUSH_COUNT, 0) : compile_constant(job);
  for (; ok && negations > 0; negations--) ok = emit(job, NOT, 0);
  return ok;
}

// Takes the operators that bind at least so tightly.
static bool compile_binary(compiler *job, int precedence) {
  if (!compile_operand(job)) return false;
  for (;;) {
    int next = 0;
    while (next < BINARY_COUNT &&
           (operators[next].precedence < precedence || !take(job, operators[next].sign)))
      next++;
    if (next == BINARY_COUNT) return true;
    if (!compile_binary(job, operators[next].precedence + 1) || !emit(job, (operation)next, 0)) return false;
  }
}

// "a ? b : c", or "a" alone.
static bool compile_choice(compiler *job) {
  if (job->depth == DEEPEST) return LUN_FAIL(job->error, "it is nested more than %d deep", DEEPEST);
  job->depth++;
  bool ok = compile_binary(job, 1);
  if (ok && take(job, "?"))
    ok = compile_choice(job) && (take(job, ":") || expected(job, "':'")) && compile_choice(job) &&
         emit(job, CHOOSE, 0);
  job->depth--;
  return ok;
}

lun_string *lun_plural_rule_compile(lun_env *env, lun_slice formula, lun_error *error) {
  compiler job = {.rest = lun_trimmed(formula), .error = error};
  if (!compile_choice(&job) || (job.rest.size && !expected(&job, "an operator"))) return NULL;
  lun_string *rule = lun_intern(env, job.steps, job.count * sizeof *job.steps);
  if (!rule) lun_out_of_memory(error);
  return rule;
}

// Both sides of a choice are worked out, so a division by zero cannot be an error.
static uint64_t combine(uint32_t what, uint64_t a, uint64_t b) {
  switch (what) {
  case OR: return a || b;
  case AND: return a && b;
  case EQUAL: return a == b;
  case UNEQUAL: return a != b;
  case AT_MOST: return a <= b;
  case AT_LEAST: return a >= b;
  case LESS: return a < b;
  case MORE: return a > b;
  case ADD: return a + b;
  case SUBTRACT: return a - b;
  case MULTIPLY: return a * b;
  case DIVIDE: return b ? a / b : 0;
  default: return b ? a % b : 0;
  }
}

// gettext counts only whole things. In most languages "1.5" takes the form that "2" does.
static uint64_t whole_count(double count) {
  double magnitude = fabs(count);
  bool is_whole = magnitude < 1e19 && magnitude == floor(magnitude);
  return is_whole ? (uint64_t)magnitude : FORM_OF_FRACTIONS;
}

uint64_t lun_plural_rule_apply(const lun_string *rule, double count) {
  const step *steps = (const void *)rule->text;
  uint64_t n = whole_count(count);
  uint64_t below[MOST_STEPS] = {0}; // the stack, without its top
  uint64_t top = 0;
  size_t height = 0;
  for (const step *each = steps; each < steps + rule->size / sizeof *steps; each++) {
    if (each->operation >= PUSH_COUNT) {
      below[height] = top;
      height++;
      top = each->operation == PUSH_COUNT ? n : each->constant;
    } else if (each->operation == NOT) {
      top = !top;
    } else if (each->operation == CHOOSE) {
      assert(height > 2);
      height -= 2;
      top = below[height] ? below[height + 1] : top;
    } else {
      assert(height > 1);
      height--;
      top = combine(each->operation, below[height], top);
    }
  }
  return top;
}
