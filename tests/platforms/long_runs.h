#ifndef BEEBWORLD_TEST_LONG_RUNS_H
#define BEEBWORLD_TEST_LONG_RUNS_H

enum { REPORT_SIZE = 4 * 17 };

/* Writes a line of four hashes, with no terminator. False if a snapshot would not load. */
bool hash_long_runs(char report[REPORT_SIZE]);

#endif
