#include "engine/base/text.h"
#include "engine/catalog/queries/inheritance.h"
#include "engine/catalog/queries/name_index.h"
#include "engine/catalog/queries/pattern_syntax.h"
#include "models/base/qt_text.h"
#include "models/export/game_export.h"
#include "models/export/outside_paths.h"
#include "models/files/import_memory.h"
#include "models/formats/nethack/nethack_config.h"

#include <QDir>

namespace cuestack {
namespace {

/// The path below `SOUNDDIR`. Empty when there is nothing to play.
QString soundFileOf(GameExport& out, const Cue& cue) {
    const ImportMemory memory = importMemoryIn(cue.unknown);
    QString imported =
        withoutOutsideFolders(QDir::cleanPath(toQt(memory.format == netHackFormat ? memory.keptText("file") : "")));
    // A file that was missing here may be there where the game runs.
    if (cue.clips.empty()) return imported;
    if (cue.clips.size() > 1) out.leaveOut("more than a cue's first clip", cue.name);
    const Clip& clip = cue.clips.front();
    const bool isImported = !imported.isEmpty() && !memory.clips.empty() && memory.clips.front().file == clip.file;
    return out.addSound(clip, (isImported ? imported : toQt(clip.file).section('/', -1)).simplified()).section('/', 1);
}

/// The game's own reader has the last word on whether a line says what is meant.
bool readsBack(const SoundRule& rule) {
    const QString line = soundLine(rule);
    const NetHackConfig config = line.contains(QChar::ReplacementCharacter) ? NetHackConfig() : readNetHackConfig(line);
    return config.rules.size() == 1 && config.rules.front().pattern == rule.pattern &&
           config.rules.front().file == rule.file;
}

} // namespace

ExportPlan planNetHack(const Catalog& project, const std::filesystem::path& projectFile, Problems& problems) {
    const Catalog catalog = flattened(project);
    const QString folder = "sounds";
    GameExport out(projectFile, folder, Encoding::Pcm16Wav);
    const NameIndex names(catalog);
    const std::vector<BankId> banks = banksOpenFirst(catalog);
    QStringList lines{
        "# Copy these lines into your NetHack config file, and the folder of sounds into the game's folder.",
        "SOUNDDIR=" + folder};
    std::set<std::string> used;
    std::set<CueId> leftOut;
    catalog.triggers.forEach([&](TriggerId, const Trigger& trigger) {
        if (!trigger.message) return out.leaveOut("a trigger on an event", trigger.event.value_or(""));
        const std::string& pattern = *trigger.message;
        if (trigger.score) out.leaveOut("a trigger's score", pattern);
        if (trigger.ignoreCase) out.leaveOut("a trigger's ignore_case", pattern);
        const ImportMemory memory = importMemoryIn(trigger.unknown);
        SoundRule rule{toQt(memory.keptText("type")), toQt(withDigitsSpeltOut(pattern)), "x"};
        if (const auto escape = firstOwnEscape(rule.pattern.toStdString()))
            return out.leaveOut("a pattern with " + *escape, pattern);
        if (!readsBack(rule))
            return out.leaveOut("a pattern with a double quote, a tab, two spaces together or over 255 bytes", pattern);

        const std::string target = trigger.cue.value_or("");
        const std::optional<CueId> id = names.find(target, banks);
        const Cue cue = id ? catalog.cues[*id]
                           : Cue{.name = target,
                                 .clips = target.empty() ? std::vector<Clip>() : std::vector<Clip>{{.file = target}}};
        if (out.leavesOutWhole(cue)) {
            leftOut.insert(*id);
            return;
        }
        rule.file = soundFileOf(out, cue);
        rule.volumePercent = volumePercentOf(trigger.gainDb + cue.gainDb);
        if (const QString index = toQt(memory.keptText("index")); !index.isEmpty()) rule.index = index.toInt();
        if (!readsBack(rule)) return out.leaveOut("a trigger with no sound", pattern);
        if ((folder + '/' + rule.file).toUtf8().size() > longestNetHackFieldBytes)
            out.leaveOut("a path over 255 bytes", pattern);
        if (used.insert(foldCase(cue.name)).second) out.leaveOutSettings(cue, {"gain_db", "aliases"});
        lines += soundLine(rule);
    });
    catalog.cues.forEach([&](CueId id, const Cue& cue) {
        if (!used.contains(foldCase(cue.name)) && !leftOut.contains(id))
            out.leaveOut("a cue that no message plays", cue.name);
    });
    out.leaveOutRecords(catalog);
    out.plan.cues = static_cast<int>(used.size());
    out.plan.texts.push_back({"sounds.nethackrc", (lines.join('\n') + '\n').toStdString()});
    if (used.empty())
        problems.push_back(
            {.message = "no trigger answers a message with a sound, so there is no SOUND line to write"});
    return out.finish(problems);
}

} // namespace cuestack
