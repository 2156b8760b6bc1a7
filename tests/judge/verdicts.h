/* Judges a fake core, and checks all that was found. */
#ifndef TESTS_JUDGE_VERDICTS_H
#define TESTS_JUDGE_VERDICTS_H

#include "judge/fake.h"
#include "judge/judge.h"

/* Classifies the scene first. */
result *judged(fake *core, scene *s, judge_options options);

/* The findings on its pictures alone. */
result *judged_pictures(fake *core, scene *s);

/* `expected` is every finding as "VERDICT level cause", joined by ", ". A PASS has no cause, and a
 * check's name stands in place of its level. */
void assert_findings(const result *r, const char *expected);

/* The two in one. */
void assert_judged(fake *core, scene *s, level up_to, const char *expected);

/* Some summary, explanation or note holds this text. */
void assert_says(const result *r, const char *text);

#endif
