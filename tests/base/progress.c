/* A log gets a line of progress now and then. The clock is moved by setting the times back. */
#include "base/progress.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

#include <cmocka.h>

static void pass_seconds(progress *p, unsigned seconds) {
    for (; seconds; seconds--) {
        p->started -= G_TIME_SPAN_SECOND;
        p->drawn -= G_TIME_SPAN_SECOND;
        progress_draw(p);
    }
}

static void a_log_gets_ever_fewer_lines(void **state) {
    (void)state;
    FILE *log = tmpfile();
    const int own = dup(STDERR_FILENO);
    dup2(fileno(log), STDERR_FILENO);
    progress p = progress_begin(4, 8);
    pass_seconds(&p, 15);
    p.scenes_done = 1;
    p.frames_done = 4;
    pass_seconds(&p, 75);
    p.activity = "building";
    pass_seconds(&p, 60);
    progress_end(&p);
    dup2(own, STDERR_FILENO);

    char text[BUFSIZ] = {0};
    rewind(log);
    assert_true(fread(text, 1, sizeof text - 1, log) > 0);
    fclose(log);
    assert_true(g_pattern_match_simple("[....................] 0/4 scenes, 0:1?\n"
                                       "[##########..........] 1/4 scenes, 0:2? of about 0:4?\n"
                                       "[##########..........] 1/4 scenes, 0:4? of about 1:2?\n"
                                       "[##########..........] 1/4 scenes, 1:2? of about 2:4?\n"
                                       "building, 2:2?\n",
                                       text));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_log_gets_ever_fewer_lines)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
