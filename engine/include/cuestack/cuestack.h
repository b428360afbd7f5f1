/* The Cuestack engine for games, in C99. The manual's page is integration.md.
 *
 * Threads  Any call may come from any thread, at any time. Only cuestack_render is fit for an audio callback: the
 *          others take a lock, and may allocate or look at a file. Once a name has been used, the calls that play, move
 *          and set parameters do neither.
 * Handles  A handle that is zeroed, or whose engine is closed, does nothing and gives CUESTACK_BAD_HANDLE.
 * Text     All text is UTF-8. Text that is passed in is copied. Text that is handed out is never NULL. A message
 *          lasts until the same thread's next result that has one, an answer until its next trigger, and other text
 *          until it calls the same function again.
 * NULL     Any `options`, and any pointer for a result, may be NULL.
 * Later    No struct changes. Later releases add functions and options, and may give further statuses, states, events
 *          and reasons.
 */
#ifndef CUESTACK_H
#define CUESTACK_H

/* NOLINTBEGIN(readability-identifier-naming, modernize-deprecated-headers) */
#include <stddef.h>
#include <stdint.h>

/* On Windows, define CUESTACK_STATIC to use the static library. */
#if !defined(_WIN32)
#define CUESTACK_API __attribute__((visibility("default")))
#elif defined(CUESTACK_STATIC)
#define CUESTACK_API
#elif defined(CUESTACK_BUILDING)
#define CUESTACK_API __declspec(dllexport)
#else
#define CUESTACK_API __declspec(dllimport)
#endif

#ifdef __cplusplus
#include <initializer_list>
extern "C" {
#endif

/* ---- Results and handles ---- */

typedef enum cuestack_status {
    CUESTACK_OK = 0,
    CUESTACK_BAD_HANDLE = 1,
    CUESTACK_BAD_ARGUMENT = 2, /* A name or key that is unknown, or a value out of range. Nothing was done. */
    CUESTACK_BAD_FILE = 3,     /* A catalog or scenario that is missing or has errors. */
    CUESTACK_QUEUE_FULL = 4,   /* Too many commands are waiting for the mixer. */
    CUESTACK_FAILED = 5        /* Such as for want of memory. */
} cuestack_status;

typedef struct cuestack_result {
    cuestack_status status;
    const char* message; /* The cause. After an open, reload or preload that worked, any warnings; otherwise empty. */
} cuestack_result;

typedef struct cuestack_engine {
    uint64_t id;
} cuestack_engine;

typedef struct cuestack_play_handle {
    cuestack_engine engine;
    uint64_t number; /* The log's "play". 0 for none. */
} cuestack_play_handle;

/* Such as "0.1.0". This text lasts. */
CUESTACK_API const char* cuestack_version(void);

/* ---- Options ----
 * A command takes the keys of the scenario step of its name, but for "as", "count" and "spread_ms". With "at_ms" it
 * lands at that cuestack_time_ms:
 *
 *     cuestack_play(engine, "step", CUESTACK_OPTIONS(cuestack_number("gain_db", -3)), NULL);
 *
 * A member of "parameters" or "values" is written "parameters.speed", and a label is text. Of two options with one key,
 * the later counts.
 */

typedef enum cuestack_option_type {
    CUESTACK_OPTION_NUMBER = 0,  /* In numbers[0]. */
    CUESTACK_OPTION_INTEGER = 1, /* In integer. */
    CUESTACK_OPTION_FLAG = 2,    /* In integer. */
    CUESTACK_OPTION_TEXT = 3,    /* In text. With NULL there, the option is left out, but by cuestack_stop_all. */
    CUESTACK_OPTION_POSITION = 4 /* In numbers. */
} cuestack_option_type;

typedef struct cuestack_option {
    const char* key; /* NULL ends a list. */
    cuestack_option_type type;
    const char* text;
    int64_t integer;
    double numbers[3];
} cuestack_option;

/* These copy the key and the text, so the strings may be freed at once. They use the members that the type does not, so
 * copy such an option whole. An option that is filled in by hand points to the game's own strings. */
CUESTACK_API cuestack_option cuestack_number(const char* key, double number);
CUESTACK_API cuestack_option cuestack_integer(const char* key, int64_t integer);
CUESTACK_API cuestack_option cuestack_flag(const char* key, int isOn);
CUESTACK_API cuestack_option cuestack_text(const char* key, const char* text);
CUESTACK_API cuestack_option cuestack_position(const char* key, double x, double y, double z);

/* A list with its end, to be written as an argument. */
#ifdef __cplusplus
#define CUESTACK_OPTIONS(...) (std::initializer_list<cuestack_option>{__VA_ARGS__, cuestack_option()}.begin())
#else
#define CUESTACK_OPTIONS(...) ((const cuestack_option[]){__VA_ARGS__, {0}})
#endif

/* ---- Opening ---- */

/* The game's own files, instead of the disk. A path is the catalog's folder, as given, then the file's own path, with
 * forward slashes. These are called from several threads at once, though for one open file from one at a time. Any
 * call may make them on the caller's own thread, but for cuestack_render while the engine is live. They must not call
 * the library. */
typedef struct cuestack_files {
    void* user;
    /* NULL when there is no such file. Sets its size. */
    void* (*open)(void* user, const char* path, int64_t* bytes);
    /* The bytes read, which may be fewer than asked. 0 is a failure: nothing past the end is asked for. */
    size_t (*read)(void* user, void* file, int64_t offset, void* buffer, size_t bytes);
    void (*close)(void* user, void* file);
    /* May be NULL. Any number that changes when the file does. "watch" needs it, and without it a reload reads every
     * sound again. */
    int64_t (*stamp)(void* user, const char* path);
} cuestack_files;

/* Loads a pack, an exported catalog or a project. With NULL `files`, from the disk. The options are:
 *   "backend"   text; "silent" by default. See cuestack_backend_name.
 *   "device"    text; the back end's default by default.
 *   "buffer_ms" 5 to 500; 20 by default.
 *   "rate_hz"   of cuestack_render, 8000 to 384000; 48000 by default.
 *   "seed"      for every random choice; the scenario's or 0 by default.
 *   "watch"     flag: reload whenever the catalog is exported again.
 *   "verify"    flag, on by default: read all of a pack now, and refuse it if it is damaged. With it off, each sound is
 *               checked as it first loads, and a damaged one is logged as missing.
 *   "offline"   flag: cuestack_render alone moves time, and waits for files, so that every run gives the same samples.
 *   "threads"   flag: with it off the engine starts no thread, and the game calls cuestack_pump. On by default, but
 *               for a library that was built with no threads.
 *   "scenario"  text: the path of a scenario to run.
 *   "log_lines" how many unread decisions are kept, from 0 to 10,000,000; 4096 by default, and the most when offline.
 */
CUESTACK_API cuestack_result cuestack_open(const char* catalog, const cuestack_files* files,
                                           const cuestack_option* options, cuestack_engine* engine);
/* The same for a pack in memory. The bytes are copied, so they may be freed at once. With the flag "borrow" they are
 * used where they are, and must stay there unchanged until cuestack_close returns. A "scenario" is on the disk. */
CUESTACK_API cuestack_result cuestack_open_memory(const void* bytes, size_t size, const cuestack_option* options,
                                                  cuestack_engine* engine);
/* Waits for the calls under way. Afterwards no file callback or handler is called. A handler may not call this. */
CUESTACK_API cuestack_result cuestack_close(cuestack_engine engine);

/* Reads the catalog and the added packs again. Plays under way take on its settings. If it is bad, the old one stays in
 * use. */
CUESTACK_API cuestack_result cuestack_reload(cuestack_engine engine);
/* The result of the latest reload, by call or by watching, and how many there have been, bad ones included. */
CUESTACK_API cuestack_result cuestack_last_reload(cuestack_engine engine, uint64_t* count);

/* ---- Packs that come and go, for DLC and mods. The manual's page is packs.md ---- */

/* Adds the pack at this path: with NULL `files`, on the disk, wherever the catalog came from. Takes "verify". It blocks
 * while the pack is read, but holds up no other thread's commands. A pack that is refused changes nothing. */
CUESTACK_API cuestack_result cuestack_add_pack(cuestack_engine engine, const char* pack, const cuestack_files* files,
                                               const cuestack_option* options);
/* The same from memory, under a name of your choice. Also takes "borrow", which lasts until it is removed. */
CUESTACK_API cuestack_result cuestack_add_pack_memory(cuestack_engine engine, const char* pack, const void* bytes,
                                                      size_t size, const cuestack_option* options);
/* By the path or name that it was added with. Its plays stop and its sounds are freed. Afterwards its file is closed,
 * and its bytes and callbacks are not touched. */
CUESTACK_API cuestack_result cuestack_remove_pack(cuestack_engine engine, const char* pack);

/* ---- Output ---- */

/* "silent" keeps time and plays nothing. "host" leaves the output to cuestack_render. "rtaudio" opens a device through
 * the system's usual interface. Then come RtAudio's interfaces by name, and the registered back ends.
 * NULL past the last. */
CUESTACK_API const char* cuestack_backend_name(size_t index);
/* A back end's devices, the default first. NULL past the last. Index 0 asks the sound system, and may wait for it; the
 * others are from that list. */
CUESTACK_API const char* cuestack_device_name(const char* backend, size_t index);
/* Plays go on from where they are. Takes "device" and "buffer_ms". A device opens in the background. */
CUESTACK_API cuestack_result cuestack_set_output(cuestack_engine engine, const char* backend,
                                                 const cuestack_option* options);

typedef struct cuestack_output {
    const char* backend;
    const char* state;   /* "opening", "playing" or "silent". */
    const char* device;  /* While it plays, or once it is lost. */
    const char* problem; /* Why it is silent, if that was not asked for. */
} cuestack_output;

CUESTACK_API cuestack_result cuestack_get_output(cuestack_engine engine, cuestack_output* output);

/* Fills `frames` pairs of floats, left then right, and returns how many hold the mix. The rest are silence: all of them
 * unless the back end is "host", or while another thread is in this call, and those past the end of an offline
 * scenario. Unless the engine is offline, it takes no lock, allocates nothing and reads no file. */
CUESTACK_API size_t cuestack_render(cuestack_engine engine, float* samples, size_t frames);

typedef struct cuestack_device {
    char name[256];
    int rate_hz;  /* The mix is converted to it. */
    int channels; /* 1 or 2. */
} cuestack_device;

/* Fills interleaved floats in the device's format, with no lock, allocation or file. From one thread at a time. */
typedef void (*cuestack_fill)(void* mix, float* samples, size_t frames);

/* The game's own way to a device. These are called on threads of the library's, may block, and must not call it.
 * A stream that stops calling `fill` is stopped and started again, even if its `stop` has yet to return. */
typedef struct cuestack_backend {
    const char* name;
    const char* label; /* For people. May be NULL. */
    void* user;        /* It must last as long as the process: a slow `stop` is not waited for. */
    /* Describes a device, the default first. 0 past the last. May be NULL, for one stereo device at 48000 Hz. */
    int (*device)(void* user, size_t index, cuestack_device* device);
    /* NULL when it fails. `buffer_ms` is the wish, and may be set to what the stream really queues. */
    void* (*start)(void* user, const cuestack_device* device, double* buffer_ms, cuestack_fill fill, void* mix);
    /* `fill` must not be called once this returns. */
    void (*stop)(void* user, void* stream);
} cuestack_backend;

/* As the `user` of a back end with no callbacks, it makes that name play as "rtaudio" does. */
#define CUESTACK_BUILT_IN_OUTPUT ((void*)1)

/* For every engine of the process. It replaces one that was registered under the same name. */
CUESTACK_API cuestack_result cuestack_register_backend(const cuestack_backend* backend);

/* ---- Commands ---- */

/* A cue that cannot be found or played is no error here: the log says what became of the play. */
CUESTACK_API cuestack_result cuestack_play(cuestack_engine engine, const char* cue, const cuestack_option* options,
                                           cuestack_play_handle* play);
/* Reaches a play from the time it is asked for until it has faded out. After that the log has "ignored". A change that
 * would give the play more than 32 parameters of its own gives CUESTACK_BAD_ARGUMENT. */
CUESTACK_API cuestack_result cuestack_set_play(cuestack_play_handle play, const cuestack_option* options);

typedef struct cuestack_move {
    cuestack_play_handle play;
    double position[3];
} cuestack_move;

/* As a cuestack_set_play with a position for each, but far cheaper, and they land together. A zeroed handle is passed
 * over. If one is refused, or the queue has no room for them all, none moves. Its only option is "at_ms". */
CUESTACK_API cuestack_result cuestack_move_plays(cuestack_engine engine, const cuestack_move* moves, size_t count,
                                                 const cuestack_option* options);

/* Every kind of stop also calls off what it matches among the earlier calls whose "at_ms" is later than its own. */
CUESTACK_API cuestack_result cuestack_stop(cuestack_play_handle play, const cuestack_option* options);
/* Everything, or what matches the options "cue", "owner", "scope" and "identity". A scenario's later steps still play.
 * Either stop takes the flag "tail": with it off, no tail plays and no loop finishes its pass. */
CUESTACK_API cuestack_result cuestack_stop_all(cuestack_engine engine, const cuestack_option* options);
/* With NULL, the master bus. */
CUESTACK_API cuestack_result cuestack_pause(cuestack_engine engine, const char* bus, const cuestack_option* options);
CUESTACK_API cuestack_result cuestack_resume(cuestack_engine engine, const char* bus, const cuestack_option* options);
CUESTACK_API cuestack_result cuestack_start_stack(cuestack_engine engine, const char* stack,
                                                  const cuestack_option* options);
CUESTACK_API cuestack_result cuestack_clear_stack(cuestack_engine engine, const char* stack,
                                                  const cuestack_option* options);
CUESTACK_API cuestack_result cuestack_open_bank(cuestack_engine engine, const char* bank);
/* Its sounds are freed once nothing plays them, but for those that an open bank shares. */
CUESTACK_API cuestack_result cuestack_close_bank(cuestack_engine engine, const char* bank);
/* For later plays. */
CUESTACK_API cuestack_result cuestack_set_cue(cuestack_engine engine, const char* cue, const cuestack_option* options);
CUESTACK_API cuestack_result cuestack_set_bus(cuestack_engine engine, const char* bus, const cuestack_option* options);
/* Slow motion: 0.5 is half speed. From 0.01 to 4. It reaches the option "bus", or else every bus. */
CUESTACK_API cuestack_result cuestack_set_time_scale(cuestack_engine engine, double scale,
                                                     const cuestack_option* options);
CUESTACK_API cuestack_result cuestack_set_snapshot(cuestack_engine engine, const char* snapshot, int isOn,
                                                   const cuestack_option* options);
/* For a parameter with labels, the value is a label's place, from 0. */
CUESTACK_API cuestack_result cuestack_set_parameter(cuestack_engine engine, const char* parameter, double value,
                                                    const cuestack_option* options);
/* The same by a label, in any letter case. One that the parameter lacks gives CUESTACK_BAD_ARGUMENT. */
CUESTACK_API cuestack_result cuestack_set_label(cuestack_engine engine, const char* parameter, const char* label,
                                                const cuestack_option* options);
CUESTACK_API cuestack_result cuestack_set_listener(cuestack_engine engine, const cuestack_option* options);
/* With a NULL cue, the emitter is switched off. */
CUESTACK_API cuestack_result cuestack_set_emitter(cuestack_engine engine, const char* emitter, const char* cue,
                                                  const cuestack_option* options);
/* With NULL, the music stops. */
CUESTACK_API cuestack_result cuestack_set_score(cuestack_engine engine, const char* score,
                                                const cuestack_option* options);

/* An unknown cue is no error, but the message has a warning and the log has "ignored". */
CUESTACK_API cuestack_result cuestack_preload(cuestack_engine engine, const char* cue);
CUESTACK_API cuestack_result cuestack_preload_bank(cuestack_engine engine, const char* bank);
/* Blocks until what was preloaded has loaded. Other threads' calls go on meanwhile. If one of them closes the engine,
 * this returns at once with CUESTACK_BAD_HANDLE. */
CUESTACK_API cuestack_result cuestack_wait_for_media(cuestack_engine engine);

/* The counts are of cues. Those in none of the three were never asked for, found no room, or have been freed. */
typedef struct cuestack_bank {
    int is_open;
    size_t cues;
    size_t loading; /* A loading screen lasts until this is 0. */
    size_t loaded;
    size_t failed;   /* Those with a sound that cannot be read. */
    double progress; /* From 0 to 1: the share that has loaded or failed. */
} cuestack_bank;

/* How far a bank has loaded. It waits for no file. */
CUESTACK_API cuestack_result cuestack_get_bank(cuestack_engine engine, const char* bank, cuestack_bank* state);

/* For an engine with no threads, call this every frame. It does the engine's upkeep, then loads in short steps until
 * nothing is left or `budgetMs` has passed: with 0, one step. `hasMore` says whether loading is left. An engine with
 * threads only answers that. */
CUESTACK_API cuestack_result cuestack_pump(cuestack_engine engine, double budgetMs, int* hasMore);

/* ---- Feeds: sound that the game supplies, such as a video's or a voice chat's ---- */

/* A play like any other, which sounds what cuestack_feed gives it and is silent while it has nothing. Stop it to end it
 * now, or set its flag "loop" off to end it once all that it was given has played. The options are those of a play,
 * and: "cue"         text: a cue whose settings it takes. None is needed. "bus"         text; the cue's or the master
 * by default. "rate_hz"     8000 to 192000; 48000 by default. "channels"    1 or 2; 2 by default. "buffer_ms"   how
 * long sound waits after a silence, so that the next may come late: 20 to 2000; 40 by default. "capacity_ms" the most
 * that it holds unplayed, up to 10000; 1000 by default, and at least twice the buffer.
 */
CUESTACK_API cuestack_result cuestack_open_feed(cuestack_engine engine, const cuestack_option* options,
                                                cuestack_play_handle* play);
/* Copies as many interleaved frames as there is room for, and never waits for more. With a NULL `taken`, having no room
 * for some gives CUESTACK_QUEUE_FULL. */
CUESTACK_API cuestack_result cuestack_feed(cuestack_play_handle play, const float* samples, size_t frames,
                                           size_t* taken);

/* ---- Triggers: the game says what happened, and the catalog or the game's handler chooses the sound ---- */

enum {
    CUESTACK_TRIGGER_MESSAGE = 0x01,
    CUESTACK_TRIGGER_NOTES = 0x02,
    CUESTACK_TRIGGER_ACHIEVEMENT = 0x04,
    CUESTACK_TRIGGER_EFFECT = 0x08,
    CUESTACK_TRIGGER_AMBIENCE = 0x10,
    CUESTACK_TRIGGER_SPEECH = 0x20,
    CUESTACK_TRIGGER_ALL = 0x3f,
    CUESTACK_HAS_SCORES = 0x100 /* Only in cuestack_capabilities. */
};

typedef struct cuestack_answer {
    cuestack_play_handle play;
    int is_handled; /* By the game's handler. */
    int trigger;    /* The one that matched, from 1. 0 for none. */
    /* Of the line that cuestack_say found. */
    const char* cue;
    const char* text;
    const char* speaker;
} cuestack_answer;

CUESTACK_API cuestack_result cuestack_message(cuestack_engine engine, const char* text, const cuestack_option* options,
                                              cuestack_answer* answer);
/* Its kind is ambience if it has the option "emitter", and otherwise effect. */
CUESTACK_API cuestack_result cuestack_event(cuestack_engine engine, const char* name, const cuestack_option* options,
                                            cuestack_answer* answer);
/* To the catalog, an event like any other. */
CUESTACK_API cuestack_result cuestack_achievement(cuestack_engine engine, const char* name,
                                                  const cuestack_option* options, cuestack_answer* answer);
CUESTACK_API cuestack_result cuestack_play_notes(cuestack_engine engine, const char* instrument, const char* notes,
                                                 const cuestack_option* options, cuestack_answer* answer);
CUESTACK_API cuestack_result cuestack_say(cuestack_engine engine, const char* text, const cuestack_option* options,
                                          cuestack_answer* answer);

typedef struct cuestack_trigger {
    unsigned kind;
    const char* text;               /* The message, the event's name, the notes or the line. */
    const char* instrument;         /* Empty but for notes. */
    const cuestack_option* options; /* As they were sent, and never NULL. */
} cuestack_trigger;

/* Called by the thread that sends the trigger, and free to send commands. Return 0 to let the catalog answer. */
typedef int (*cuestack_trigger_handler)(void* user, const cuestack_trigger* trigger);

/* The handler gets the kinds in `mask`. It replaces the one before, which another thread may still be in. */
CUESTACK_API cuestack_result cuestack_set_trigger_handler(cuestack_engine engine, unsigned mask,
                                                          cuestack_trigger_handler handler, void* user);
/* For a handler, in place of an exception. Whatever it returns, the call that sent the trigger does no more, and gives
 * CUESTACK_FAILED with this cause. */
CUESTACK_API cuestack_result cuestack_fail_trigger(const char* cause);
/* The kinds that the catalog or the handler has answers for, so that a game need not word the others. */
CUESTACK_API unsigned cuestack_capabilities(cuestack_engine engine);

/* ---- Queries ---- */

/* How much has been mixed, which runs up to 128 frames ahead of cuestack_render. */
CUESTACK_API double cuestack_time_ms(cuestack_engine engine);
/* Whether a play and its layers have closed. 1 for a bad handle. */
CUESTACK_API int cuestack_is_done(cuestack_play_handle play);

typedef struct cuestack_open_play {
    cuestack_play_handle play;
    const char* cue;
    const char* state; /* "waiting", "sounding" or "virtual". */
    int is_paused;
} cuestack_open_play;

typedef struct cuestack_play_time {
    double position_ms; /* What the option "from_ms" takes. 0 until the play has reached the mixer. */
    double length_ms;   /* Of one pass. Below 0 until its sounds have loaded, and for a sound that has no length. */
} cuestack_play_time;

/* Both are in the sound's own time, which pitch and the time scale do not change. A play that is over gives
 * CUESTACK_BAD_HANDLE. */
CUESTACK_API cuestack_result cuestack_get_play_time(cuestack_play_handle play, cuestack_play_time* time);

/* Oldest first. The list lasts as long as text does. */
CUESTACK_API cuestack_result cuestack_plays_in(cuestack_engine engine, const char* stack,
                                               const cuestack_open_play** plays, size_t* count);
CUESTACK_API cuestack_result cuestack_get_bus(cuestack_engine engine, const char* bus, double* gainDb, int* isMuted);
/* The highest since this was last asked of the bus. 1 is full scale. */
CUESTACK_API cuestack_result cuestack_get_peak(cuestack_engine engine, const char* bus, float* left, float* right);
CUESTACK_API cuestack_result cuestack_get_parameter(cuestack_engine engine, const char* parameter, double* value);
/* As the catalog spells it. Empty for a parameter with no labels. */
CUESTACK_API cuestack_result cuestack_get_label(cuestack_engine engine, const char* parameter, const char** label);
CUESTACK_API cuestack_result cuestack_get_snapshot(cuestack_engine engine, const char* snapshot, int* isOn);

typedef struct cuestack_music {
    const char* score; /* Empty for none. */
    int step;          /* From 1. 0 for none, as in next_step. */
    int next_step;
    cuestack_play_handle play;
    int has_beat;
    double beat;               /* Since the track's first bar. */
    const char* waiting_score; /* Empty when no change waits, or a stop does. */
    const char* waits_for;     /* The log's reason. Empty when no change waits. */
} cuestack_music;

CUESTACK_API cuestack_result cuestack_get_music(cuestack_engine engine, cuestack_music* music);
/* By its key in the statistics file, such as "voices", "underruns" or "cache_mib". */
CUESTACK_API cuestack_result cuestack_get_statistic(cuestack_engine engine, const char* key, double* value);

/* ---- The log ---- */

typedef struct cuestack_decision {
    int64_t frame;           /* At 48000 Hz. */
    const char* event;       /* Such as "start" or "drop". */
    const char* reason;      /* Such as "stack_full". */
    const char* explanation; /* The reason as a sentence, with the nearest name to an unknown one. */
    cuestack_play_handle play;
    const char* cue;
    const char* text; /* With speaker, for subtitles. */
    const char* speaker;
    const char* json; /* The whole line, as the command line writes it. */
} cuestack_decision;

/* Takes the oldest unread decision. 0 when there is none. */
CUESTACK_API int cuestack_next_decision(cuestack_engine engine, cuestack_decision* decision);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(readability-identifier-naming, modernize-deprecated-headers) */

#endif
