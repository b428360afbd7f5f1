// DreamFactory's sound commands, on top of Sound. Run this file before a scenario.
// It needs the stacks sound_1, sound_2, voice and theme, each of limit 1 and steal_oldest, and the buses sound, voice
// and theme. Nothing here waits, so it also serves the console and a game's interface.

// Names that start with df are this file's own.
var df = {
    sounds: new Map(), // By name: { name, volume, pan, loop }, from its first use.
    single: { stack: "sound_1" }, // Slot 1, for plays that do not overlap.
    multiple: { stack: "sound_2" }, // Slot 2, for overlapping and looped ones.
    voice: { stack: "voice" },
    theme: { stack: "theme" },
    crickets: new Array(16).fill(null),
    set: null,
    camera: { x: 0, y: 0, facing: 0 },
    ticksAPass: 3,
    nextPass: null, // { timer, ms }
    seed: null,
};

function dfWhole(what, value, least, most) {
    if (Number.isInteger(value) && value >= least && value <= most) return value;
    throw new Error(`${what} must be a whole number from ${least} to ${most}, not ${value}`);
}

function dfName(name) {
    if (typeof name !== "string" || !name) throw new Error(`a name must be text, not ${JSON.stringify(name)}`);
    return name.toLowerCase().replace(/\.wav$/, "");
}

function dfDecibels(level) {
    return Math.max(20 * Math.log10(level), -96);
}

// Track files

function opentrackfile(file) {
    Sound.openBank(file);
}

// What plays from it plays on. Its sounds lose their volume, pan and loop.
function closetrackfile(file) {
    Sound.closeBank(file);
    for (const name of Array.from(df.sounds.keys())) if (!dfExists(name)) df.sounds.delete(name);
}

// Given nothing to change, setCue only says whether an open bank has the name.
function dfExists(name) {
    return Sound.setCue(name);
}

// Gives null if no open bank has it.
function dfFind(asked) {
    const name = dfName(asked);
    if (!df.sounds.has(name) && dfExists(name)) df.sounds.set(name, { name, volume: 255, pan: 128, loop: false });
    return df.sounds.get(name) || null;
}

function dfKnown(name) {
    const sound = dfFind(name);
    if (!sound) throw new Error(`no open track file has the sound "${name}"`);
    return sound;
}

// Channels

// Gives { play, cue } for what is on the channel, whoever played it, or null.
function dfPlaying(channel) {
    // A stack still lists a play for a moment after it is stopped or replaced.
    const newest = Sound.playsIn(channel.stack).pop();
    return newest && newest.play !== channel.halted ? newest : null;
}

// Gives { play, name, owner } while the channel holds what this file last started on it, or null.
function dfStarted(channel) {
    const playing = channel.started && dfPlaying(channel);
    return playing && playing.play === channel.started.play ? channel.started : null;
}

function dfHolds(channel, name) {
    return Boolean(channel.started && channel.started.name === name && dfStarted(channel));
}

function dfCurrent(channel) {
    const playing = dfPlaying(channel);
    return playing ? playing.cue.toLowerCase() : "none";
}

function dfHalt(channel) {
    const playing = dfPlaying(channel);
    if (!playing) return;
    channel.halted = playing.play;
    Sound.clearStack(channel.stack, { fade_ms: 0 });
}

// DreamFactory's pan is a balance: one side stays whole. Cuestack pans a mono sound at equal power.
function dfLevels(volume, pan) {
    const left = Math.min((255 - pan) / 127, 1);
    const right = Math.min(pan / 128, 1);
    return {
        gain_db: dfDecibels((volume / 255) * Math.hypot(left, right)),
        pan: (Math.atan2(right, left) * 4) / Math.PI - 1,
    };
}

// Replaces what the channel held, and gives the play's number.
function dfStart(channel, { name, volume, pan, loop }, movie) {
    const owner = movie === undefined ? undefined : dfName(movie);
    const play = Sound.play(name, Object.assign({ stack: channel.stack, loop, owner }, dfLevels(volume, pan)));
    channel.started = { play, name, owner };
    return play;
}

// Asks for an unknown name outside every channel, so that the log has it as missing and nothing is replaced.
function dfReportMissing(name) {
    return Sound.play(dfName(name), { gain_db: -96 });
}

function dfPlay(channel, name, movie) {
    const sound = dfFind(name);
    if (!sound) return dfReportMissing(name);
    return dfStart(channel === df.single && sound.loop ? df.multiple : channel, sound, movie);
}

// Effects. Here and below, `movie` may name the play's owner, for closemovie.

function singlesound(name, movie) {
    return dfPlay(df.single, name, movie);
}

function bothsound(name, movie) {
    return dfPlay(df.single, name, movie);
}

function multiplesound(name, movie) {
    return dfPlay(df.multiple, name, movie);
}

function dualsound(name, movie) {
    return dfPlay(df.multiple, name, movie);
}

// 1, 2, or 3 for both.
function haltsound(slot) {
    dfWhole("haltsound's slot", slot, 1, 3);
    if (slot !== 2) dfHalt(df.single);
    if (slot !== 1) dfHalt(df.multiple);
}

function currentsound(slot) {
    return dfCurrent(dfWhole("currentsound's slot", slot, 1, 2) === 1 ? df.single : df.multiple);
}

function sounddone() {
    return !dfPlaying(df.single) && !dfPlaying(df.multiple);
}

// Voice

function voicesound(name, movie) {
    return dfPlay(df.voice, name, movie);
}

function haltvoice() {
    dfHalt(df.voice);
}

function currentvoice() {
    return dfCurrent(df.voice);
}

function voicedone() {
    return !dfPlaying(df.voice);
}

// Theme

// Opens the track file that has this name, or else the first whose theme answers to it.
function dfOpenTheme(name) {
    if (Sound.preloadBank(name)) return opentrackfile(name);
    const theme = Sound.cuesNamed(name).find(cue => cue.stack && cue.stack.toLowerCase() === df.theme.stack);
    if (theme) opentrackfile(theme.bank);
}

// By its file's name, its track's or an alias, such as a room's. A track file that is closed is opened.
function playtheme(track, movie) {
    const name = dfName(track);
    const cue = [name, name.replace(/\.[^.]*$/, "")].find(form => {
        if (form && !dfExists(form)) dfOpenTheme(form);
        return form && dfExists(form);
    });
    return cue ? dfStart(df.theme, { name: cue, volume: 255, pan: 128, loop: true }, movie) : dfReportMissing(name);
}

function halttheme() {
    dfHalt(df.theme);
}

function currenttheme() {
    return dfCurrent(df.theme);
}

// Movies

// Stops the plays that it owns, and no others.
function closemovie(movie) {
    const owner = dfName(movie);
    for (const channel of [df.single, df.multiple, df.voice, df.theme]) {
        const started = dfStarted(channel);
        if (started && started.owner === owner) channel.halted = started.play;
    }
    Sound.stop({ owner, fade_ms: 0 });
}

// Levels. Each gives the level in effect, and without its last argument changes nothing.

function dfSetPlays(channels, sound, options) {
    for (const channel of channels) if (dfHolds(channel, sound.name)) Sound.setPlay(channel.started.play, options);
}

function dfPlace(sound, volume, pan) {
    if (volume === sound.volume && pan === sound.pan) return;
    Object.assign(sound, { volume, pan });
    dfSetPlays([df.single, df.multiple, df.voice], sound, dfLevels(volume, pan));
}

function soundvol(name, volume) {
    const sound = dfKnown(name);
    if (volume !== undefined) dfPlace(sound, dfWhole("soundvol", volume, 0, 255), sound.pan);
    return sound.volume;
}

function soundpan(name, pan) {
    const sound = dfKnown(name);
    if (pan !== undefined) dfPlace(sound, sound.volume, dfWhole("soundpan", pan, 0, 255));
    return sound.pan;
}

// Switched off, a play in progress finishes its pass. Slot 1 never loops.
function soundloop(name, on) {
    const sound = dfKnown(name);
    if (on !== undefined) {
        sound.loop = Boolean(on);
        dfSetPlays([df.multiple, df.voice], sound, { loop: sound.loop });
    }
    return sound.loop;
}

// The bus's gain in effect, from 0 to `most`.
function dfLevelOf(bus, most) {
    return Math.min(Math.round(most * Math.pow(10, Sound.bus(bus).gain_db / 20)), most);
}

// 0 to 9, for effects and voice.
function wavevolume(level) {
    if (level !== undefined) {
        const gain_db = dfDecibels(dfWhole("wavevolume", level, 0, 9) / 9);
        Sound.setBus("sound", { gain_db });
        Sound.setBus("voice", { gain_db });
    }
    return dfLevelOf("sound", 9);
}

// 0 to 255. There is one level, whichever track is named.
function themevol(track, volume) {
    if (volume !== undefined) Sound.setBus("theme", { gain_db: dfDecibels(dfWhole("themevol", volume, 0, 255) / 255) });
    return dfLevelOf("theme", 255);
}

// Crickets: sounds at a place in a set. They count in passes, which run for as long as the open set has any.

function openset(name) {
    const set = dfName(name);
    closeset();
    df.set = set;
    dfSchedulePass();
}

// Its crickets wait for it to be opened again.
function closeset() {
    for (const cricket of df.crickets) if (cricket && cricket.set === df.set) dfHushLoop(cricket);
    df.set = null;
}

// `facing` has 256 units to a turn: 0 is +x, and 64 is +y.
function setcamera(x, y, facing) {
    df.camera = {
        x: dfWhole("the camera's x", x, -32768, 32767),
        y: dfWhole("the camera's y", y, -32768, 32767),
        facing: dfWhole("the camera's facing", facing, 0, 255),
    };
}

// The length of a pass, in ticks of 1/60 s.
function framerate(ticks) {
    if (ticks !== undefined) df.ticksAPass = dfWhole("framerate", ticks, 1, 3600);
    return df.ticksAPass;
}

// It sounds every `base` passes plus 1 to `jitter`; once, with a jitter of -1; or all the time, with soundloop.
function makecricket(name, x, y, radius, base, jitter) {
    if (df.set === null) throw new Error("makecricket needs an open set; call openset first");
    const cricket = {
        name: dfKnown(name).name,
        set: df.set,
        x: dfWhole("a cricket's x", x, -32768, 32767),
        y: dfWhole("a cricket's y", y, -32768, 32767),
        radius: dfWhole("a cricket's radius", radius, 1, 0x7fffffff),
        base: dfWhole("a cricket's base", base, 0, 0x7fffffff),
        jitter: dfWhole("a cricket's jitter", jitter, -1, 0x7fffffff),
        isLoop: soundloop(name),
        isArmed: false,
        pauses: 0,
    };
    let place = df.crickets.findIndex(other => other && other.name === cricket.name);
    if (place < 0) place = df.crickets.indexOf(null);
    if (place < 0) throw new Error(`there is no room for "${name}": all ${df.crickets.length} crickets are in use`);
    cricket.count = dfCountOf(cricket);
    df.crickets[place] = cricket;
    dfSchedulePass();
}

// These two take a cricket's name, or "all".
function stopcricket(name) {
    for (const cricket of dfCricketsNamed(name)) {
        dfHushLoop(cricket);
        df.crickets[df.crickets.indexOf(cricket)] = null;
    }
}

// Pauses nest.
function pausecricket(name, on) {
    for (const cricket of dfCricketsNamed(name)) cricket.pauses = Math.max(cricket.pauses + (on ? 1 : -1), 0);
}

function iscricket(name) {
    return dfCricketsNamed(name).length > 0;
}

function dfCricketsNamed(asked) {
    const name = dfName(asked);
    return df.crickets.filter(cricket => cricket && (name === "all" || cricket.name === name));
}

// Crickets draw from a stream of their own, so that a scene's other draws do not move them.
function dfCountOf({ base, jitter }) {
    if (jitter <= 0) return base;
    if (df.seed === null) df.seed = Math.floor(Sound.random() * 0x100000000);
    df.seed = (df.seed * 1664525 + 1013904223) % 0x100000000;
    return base + 1 + Math.floor((df.seed / 0x100000000) * jitter);
}

function dfBearing(dx, dy) {
    const [across, along] = [Math.abs(dy), Math.abs(dx)];
    const angle = (small, large) => Math.floor((Math.atan(Math.trunc((512 * small) / large) / 512) * 128) / Math.PI);
    let bearing = along === 0 ? 0 : 32;
    if (across < along) bearing = angle(across, along);
    if (across > along) bearing = 64 - angle(along, across);
    if (dx < 0) bearing = 128 - bearing;
    return dy < 0 ? 256 - bearing : bearing;
}

// Sets its sound's volume and pan from the camera. False when it is out of range.
function dfAim(cricket, sound) {
    const [dx, dy] = [cricket.x - df.camera.x, cricket.y - df.camera.y];
    const distance = Math.floor(Math.sqrt(dx * dx + dy * dy));
    if (distance >= cricket.radius) return false;
    // Behind sounds like ahead.
    let side = (dfBearing(dx, dy) - df.camera.facing + 384) % 256;
    if (side > 192) side = 384 - side;
    if (side < 64) side = 128 - side;
    dfPlace(sound, 255 - Math.trunc((255 * distance) / cricket.radius), Math.min(2 * side - 128, 255));
    return true;
}

function dfHush(cricket) {
    if (dfHolds(df.multiple, cricket.name)) dfHalt(df.multiple);
    cricket.isArmed = false;
}

function dfHushLoop(cricket) {
    if (cricket.isLoop) dfHush(cricket);
}

// It takes slot 2 from another cricket's loop, but waits for any other play, which it would cut off within a pass.
function dfSoundLoop(sound) {
    for (const other of df.crickets) if (other && other.name !== sound.name) dfHushLoop(other);
    if (!dfPlaying(df.multiple)) dfStart(df.multiple, sound);
}

function dfPass() {
    let loudestLoop = null;
    df.crickets.forEach((cricket, place) => {
        const sound = cricket && cricket.set === df.set && cricket.pauses === 0 && dfFind(cricket.name);
        if (!sound) return;
        cricket.isLoop = sound.loop;
        if (cricket.jitter < 0) {
            if (--cricket.count > 0) return;
            if (dfAim(cricket, sound)) multiplesound(sound.name);
            df.crickets[place] = null;
        } else if (!dfAim(cricket, sound)) {
            if (cricket.isArmed) dfHush(cricket);
        } else if (cricket.isLoop) {
            cricket.isArmed = true;
            if (!loudestLoop || sound.volume > loudestLoop.volume) loudestLoop = sound;
        } else if (!cricket.isArmed) {
            cricket.isArmed = true;
            cricket.count = dfCountOf(cricket);
        } else if (--cricket.count <= 0) {
            cricket.count = dfCountOf(cricket);
            multiplesound(sound.name);
        }
    });
    if (loudestLoop) dfSoundLoop(loudestLoop);
}

function dfSchedulePass() {
    if (df.nextPass) {
        if (df.nextPass.ms >= Sound.now()) return;
        // It is overdue, or the console stopped the script that set it.
        Sound.cancel(df.nextPass.timer);
    }
    df.nextPass = null;
    if (!df.crickets.some(cricket => cricket && cricket.set === df.set)) return;
    const ms = (df.ticksAPass * 1000) / 60;
    const timer = Sound.after(ms, () => {
        df.nextPass = null;
        dfPass();
        dfSchedulePass();
    });
    df.nextPass = { timer, ms: Sound.now() + ms };
}
