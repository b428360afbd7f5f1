/* plays_aloud CATALOG BACKEND plays the cue "tone" once, and prints what became of the output. */
#define _POSIX_C_SOURCE 200809L /* NOLINT(readability-identifier-naming) */
#include <cuestack/cuestack.h>

#include <stdio.h>
#include <string.h>

#ifdef _WIN32
#include <windows.h>
static void rest(void) {
    Sleep(10);
}
#else
#include <time.h>
static void rest(void) {
    nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
}
#endif

int main(int count, char** words) {
    if (count != 3) return 2;
    cuestack_engine engine;
    /* A long buffer, for a busy machine. */
    const cuestack_result opened =
        cuestack_open(words[1], NULL,
                      CUESTACK_OPTIONS(cuestack_text("backend", words[2]), cuestack_number("buffer_ms", 400)), &engine);
    if (opened.status != CUESTACK_OK) {
        fprintf(stderr, "%s\n", opened.message);
        return 1;
    }
    cuestack_preload(engine, "tone");
    cuestack_wait_for_media(engine);
    cuestack_output output;
    while (cuestack_get_output(engine, &output).status == CUESTACK_OK && strcmp(output.state, "opening") == 0) rest();

    cuestack_play_handle play;
    cuestack_play(engine, "tone", CUESTACK_OPTIONS(cuestack_number("at_ms", cuestack_time_ms(engine) + 600)), &play);
    while (!cuestack_is_done(play)) rest();
    /* Until the buffer has played. */
    for (const double end = cuestack_time_ms(engine) + 800; cuestack_time_ms(engine) < end;) rest();

    cuestack_get_output(engine, &output);
    printf("state=%s\ndevice=%s\nproblem=%s\n", output.state, output.device, output.problem);
    const char* const keys[] = {"rate_hz", "buffer_ms", "underruns", "outages"};
    for (size_t index = 0; index < sizeof keys / sizeof *keys; ++index) {
        double value = 0;
        cuestack_get_statistic(engine, keys[index], &value);
        printf("%s=%g\n", keys[index], value);
    }
    cuestack_close(engine);
    puts("closed=yes");
    return 0;
}
