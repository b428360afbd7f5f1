/* Pulls a scenario's samples, as a game's own audio callback would, and prints its log.
 * The output is raw: 32-bit floats, stereo, at 48000 Hz. */
#include <cuestack/cuestack.h>

#include <stdio.h>

int main(int argc, char** argv) {
    if (argc != 4) {
        fputs("usage: render-scenario CATALOG SCENARIO OUT\n", stderr);
        return 2;
    }
    cuestack_engine engine;
    const cuestack_result result = cuestack_open(
        argv[1], NULL, CUESTACK_OPTIONS(cuestack_flag("offline", 1), cuestack_text("scenario", argv[2])), &engine);
    if (result.status != CUESTACK_OK) {
        fprintf(stderr, "%s\n", result.message);
        return 1;
    }
    FILE* out = fopen(argv[3], "wb");
    float block[441][2];
    for (size_t frames = 1; out && frames > 0;) {
        frames = cuestack_render(engine, block[0], sizeof block / sizeof block[0]);
        fwrite(block, sizeof block[0], frames, out);
        for (cuestack_decision decision; cuestack_next_decision(engine, &decision);) puts(decision.json);
    }
    cuestack_close(engine);
    if (out && !ferror(out) && fclose(out) == 0) return 0;
    perror(argv[3]);
    return 1;
}
