/* Calls each of the adapter's triggers as NetHack would, and prints the cues that start or stop. */
#include <cuestack/cuestack.h>

#include "hack.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <threads.h>

extern cuestack_engine cuestackEngine;
void cuestackMessage(const char* line);

char* get_sound_effect_filename(int32_t effect, char* name, size_t bytes, int32_t form) {
    if (effect != se_door_open || form != sff_base_only) return NULL;
    snprintf(name, bytes, "se_door_open");
    return name;
}

void raw_printf(const char* format, ...) {
    va_list values;
    va_start(values, format);
    vfprintf(stderr, format, values);
    va_end(values);
}

/* Waits for so many of this event, for at most five seconds, and prints their cues on one line. */
static void report(const char* trigger, const char* event, int count) {
    printf("%s:", trigger);
    for (int looks = 0; count > 0 && looks < 500; ++looks) {
        for (cuestack_decision decision; count > 0 && cuestack_next_decision(cuestackEngine, &decision);) {
            if (strcmp(decision.event, event) != 0) continue;
            printf(" %s", decision.cue);
            --count;
        }
        thrd_sleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
    }
    puts("");
}

static void reportStarts(const char* trigger, int count) {
    report(trigger, "start", count);
    cuestack_stop_all(cuestackEngine, NULL);
}

int main(void) {
    const struct sound_procs* sound = &cuestack_procs;
    printf("%s: 0x%lx\n", sound->soundname, sound->sound_triggers);
    sound->sound_init_nhsound();
    sound->sound_achievement(-23, 0, 0);
    reportStarts("rank", 1);
    sound->sound_achievement(1, 0, 1);
    reportStarts("repeat", 1);
    sound->sound_achievement(0, sa2_xplevelup, 0);
    reportStarts("level", 1);
    sound->sound_soundeffect("", se_door_open, 50);
    reportStarts("effect", 1);
    sound->sound_hero_playnotes(ins_flute, "A-B", 50);
    reportStarts("notes", 2);
    sound->sound_play_usersound("/anywhere/coins.wav", 500, -1);
    reportStarts("user cue", 1);
    sound->sound_play_usersound("./mine.wav", 80, -1);
    reportStarts("user file", 1);
    cuestackMessage("The door closes.");
    reportStarts("message", 1);
    sound->sound_verbal("I thank thee for thy contribution.", FEMALE, 0, 80, 0);
    reportStarts("speech", 1);
    sound->sound_ambience(ambience_begin, 7, 2);
    report("ambience", "start", 1);
    sound->sound_ambience(ambience_end, 7, 0);
    report("its end", "stop", 1);
    sound->sound_exit_nhsound("done");
    sound->sound_soundeffect("", se_door_open, 50);
    return 0;
}
