/* Plays one cue on the default device, and prints each decision:  play-cue CATALOG CUE */
#include <cuestack/cuestack.h>

#include <stdio.h>
#include <threads.h>

int main(int argc, char** argv) {
    if (argc != 3) {
        fputs("usage: play-cue CATALOG CUE\n", stderr);
        return 2;
    }
    cuestack_engine engine;
    cuestack_play_handle play;
    cuestack_result result =
        cuestack_open(argv[1], NULL, CUESTACK_OPTIONS(cuestack_text("backend", "rtaudio")), &engine);
    if (result.status == CUESTACK_OK)
        result = cuestack_play(engine, argv[2], CUESTACK_OPTIONS(cuestack_flag("loop", 0)), &play);
    if (result.status != CUESTACK_OK) {
        fprintf(stderr, "%s\n", result.message);
        return 1;
    }
    /* A game would do this once a frame. The last pause lets the device play what it holds. */
    for (int done = 0; !done; thrd_sleep(&(struct timespec){.tv_nsec = 200000000}, NULL)) {
        done = cuestack_is_done(play);
        for (cuestack_decision decision; cuestack_next_decision(engine, &decision);) puts(decision.json);
    }
    cuestack_close(engine);
    return 0;
}
