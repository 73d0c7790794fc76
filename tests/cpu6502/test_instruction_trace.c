/* Recording and listing an instruction trace of a synthetic program. */
#include "testing.h"
#include "world/original/listing.h"

#include <string.h>

enum { LOOP = 0x2002, BRANCH_TARGET = 0x200b, ADD = 0x200e, TOTAL = 0x70 };

static const uint8_t program[] = {
    0xa2, 3,           /*      LDX #3    */
    0xe0, 2,           /* LOOP CPX #2    */
    0xf0, 5,           /*      BEQ skip  */
    0x20, 0x0e,  0x20, /*      JSR ADD   */
    0xe6, 0x71,        /*      INC &71   */
    0xca,              /* skip DEX       */
    0xd0, 0xf4,        /*      BNE LOOP  */
    0x65, TOTAL,       /* ADD  ADC TOTAL */
    0x85, TOTAL,       /*      STA TOTAL */
    0x60,              /*      RTS       */
};

static cpu machine;
static instruction_trace actual_trace;

static cpu_action update_trace(cpu *hooked_machine, void *context) {
    return bwi_instruction_trace_update(context, hooked_machine, true);
}

static void record_trace(segment_bounds bounds, unsigned skip_count) {
    bwi_instruction_trace_free(&actual_trace);
    actual_trace = (instruction_trace){bounds, skip_count};
    bwi_cpu_init(&machine, CPU_6502);
    memcpy(machine.memory + 0x2000, program, sizeof program);
    machine.memory[TOTAL] = 0x10;
    machine.instruction_hook = (cpu_trap){update_trace, &actual_trace};
    bwi_cpu_call(&machine, 0x2000, 1000);
}

TEST(records_routine_until_return) {
    record_trace((segment_bounds){ADD}, 0);
    assert_true(actual_trace.is_complete);
    assert_int_equal(actual_trace.step_count, 3);
    assert_int_equal(actual_trace.initial_registers.status & 1, 1);
    assert_int_equal(actual_trace.steps[0].registers_after.a, 0x11);
    assert_int_equal(actual_trace.steps[1].old_value, 0x10);
    assert_int_equal(actual_trace.steps[1].new_value, 0x11);
}

TEST(selects_segment_by_skip_count_and_required_address) {
    record_trace((segment_bounds){LOOP, {BRANCH_TARGET}}, 1);
    assert_int_equal(actual_trace.initial_registers.x, 2);
    assert_int_equal(actual_trace.step_count, 2);
    assert_int_equal(actual_trace.line_count, 4); /* including the two that the branch skipped */
    record_trace((segment_bounds){LOOP, {BRANCH_TARGET}, .required_address = ADD}, 1);
    assert_int_equal(actual_trace.initial_registers.x, 1);
    record_trace((segment_bounds){LOOP, {BRANCH_TARGET}}, 3);
    assert_false(actual_trace.is_complete);
}

TEST(listing_shows_registers_flags_calls_and_field_names) {
    static const game_image game = {.variant = "ours"};
    text_buffer lines = {0}, as_json = {0};
    record_trace((segment_bounds){LOOP, {BRANCH_TARGET}}, 0);
    strcpy(actual_trace.steps[3].name, "total");
    bwi_write_listing_text(&lines, &(instruction_listing){&actual_trace, &game, false});
    assert_string_equal(lines.chars,
                        "                            A  X  Y   NVZC\n"
                        "The original begins with    00 03 00  ....\n"
                        "&2002  CPX #&02             00 03 00  ...C\n"
                        "&2004  BEQ &200B            00 03 00  ...C\n"
                        "&2006  JSR &200E            00 03 00  ...C\n"
                        "&200E    ADC &70            11 03 00  ....  total is &10\n"
                        "&2010    STA &70            11 03 00  ....  &70 becomes &11\n"
                        "&2012    RTS                11 03 00  ....\n"
                        "&2009  INC &71              11 03 00  ....  &71 was &00, becomes &01\n"
                        "Its result DIFFERS from ours.\n");
    bwi_write_listing_json(&as_json, &(instruction_listing){&actual_trace, &game, true});
    assert_contains(as_json.chars, "{\"address\":8206,\"bytes\":\"6570\",\"text\":\"ADC &70\"}");
    assert_contains(as_json.chars,
                    "{\"line\":4,\"depth\":1,\"a\":17,\"x\":3,\"y\":0,\"flags\":\"....\","
                    "\"byte\":{\"address\":112,\"field\":\"total\",\"read\":16}}");
    bwi_text_free(&lines);
    bwi_text_free(&as_json);
}
