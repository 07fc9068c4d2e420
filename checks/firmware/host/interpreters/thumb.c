// An interpreted Cortex-M0, or with CORTEX_M4 defined a Cortex-M4, which also counts cycles.
// A secret condition on an IT block counts as a branch.

#include "thumb/core.h"
#include "thumb/narrow.h"

#ifdef CORTEX_M4
#include "thumb/wide.h"
#else
static void on_wide(uint32_t first, uint32_t second) {
    if (first >> 11 != 30 || second >> 14 != 3) unknown();
    branch_far(first, second, true);
}
#endif

static void execute(uint32_t first, uint32_t second, bool is_wide) {
    // MRS from the main stack pointer, which only the measuring code runs.
    if (first == 0xF3EF && (second & 0xFF) == 8) set(field(second, 8, 4), r[SP]);
    else if (is_wide) on_wide(first, second);
    else on_narrow(first);
}

static void step(void) {
    const Effects before = effects;
    effects = (Effects){0};
    current = next, r[PC] = public(current + 4);
    const uint32_t first = load(current, 2).value;
    const bool is_wide = first >> 11 > 28;
    const uint32_t second = is_wide ? load(current + 2, 2).value : 0;
    next = current + (is_wide ? 4 : 2);

    const int condition = if_then >> 4;
    const bool is_in_block = if_then;
    const Flags old = flags;
    if_then = if_then & 7 ? (if_then & 0xE0) | (if_then << 1 & 0x1F) : 0;
    if (!is_in_block || holds(condition)) execute(first, second, is_wide);
    if (is_in_block && !is_wide && !is_comparison(first)) flags = old;
    cycles += cycles_of(effects, before);
}

static uint32_t stack_top, stack_bottom;

static void print_totals(void) { fprintf(stderr, "%u %u\n", cycles, stack_top - stack_bottom); }

// With TOTALS in the environment, it ends by printing the cycles and the bytes of stack.
int main(int count, char **arguments) {
    load_program(count, arguments);
    r[SP] = load(0, 4);
    set(PC, load(4, 4));
    stack_top = stack_bottom = r[SP].value;
    if (getenv("TOTALS")) atexit(print_totals);
    for (;;) {
        step();
        if (r[SP].value < stack_bottom) stack_bottom = r[SP].value;
    }
}
