/* Leaves its engine mixing as it exits, and goes on calling it from an exit handler:  exits-open CATALOG */
#include <cuestack/cuestack.h>

#include <stdlib.h>
#include <string.h>
#include <threads.h>

static cuestack_engine engine;

static void playAndAsk(void) {
    cuestack_play(engine, "wind", CUESTACK_OPTIONS(cuestack_number("pitch_st", 3)), NULL);
    cuestack_play(engine, "no such cue.wav", NULL, NULL);
    if (cuestack_reload(engine).status != CUESTACK_OK) _Exit(1);
    if (!strstr(cuestack_start_stack(engine, "no such stack", NULL).message, "no such stack")) _Exit(1);
    thrd_sleep(&(struct timespec){.tv_nsec = 200000000}, NULL);
    cuestack_plays_in(engine, "ambience", NULL, NULL);
    while (cuestack_next_decision(engine, NULL)) continue;
}

int main(int argc, char** argv) {
    if (argc != 2 || atexit(playAndAsk) != 0) return 2;
    cuestack_open(argv[1], NULL, NULL, &engine);
    playAndAsk();
    return 0;
}
