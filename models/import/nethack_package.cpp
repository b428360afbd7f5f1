#include "engine/base/limits.h"
#include "engine/base/text.h"
#include "engine/catalog/queries/inheritance.h"
#include "models/base/qt_text.h"
#include "models/edits/field_edits.h"
#include "models/edits/name_edits.h"
#include "models/files/project_files.h"
#include "models/formats/nethack/nethack_config.h"
#include "models/import/package_readers.h"

#include <QDir>

#include <cmath>

namespace cuestack {
namespace {

class RuleSounds {
public:
    RuleSounds(Package& package, ScanContext& context) : package_(package), context_(context) {
        context.target.catalog.triggers.forEach([&](TriggerId, const Trigger& trigger) {
            if (trigger.message) ownTriggers_[*trigger.message] = &trigger;
        });
    }

    Trigger triggerFor(const SoundRule& rule) {
        const QString written = QString(rule.file).replace('\\', '/');
        const std::optional<std::filesystem::path> file = find(rule, written);
        Trigger trigger{.message = rule.pattern.toStdString(), .gainDb = gainDbOfVolume(rule.volumePercent)};
        const auto own = ownTriggers_.find(rule.pattern.toStdString());
        const Cue* cue = own == ownTriggers_.end() ? nullptr : context_.findCue(own->second->cue.value_or(""));
        if (!file || !cue || importMemoryIn(cue->unknown).source == pathInProject(*file, context_.target.folder()) ||
            !context_.isUntouchedExport(*file)) {
            trigger.cue = cueFor(rule, written, file);
            return trigger;
        }
        // The line was exported from this trigger, and its volume has the cue's gain in it.
        context_.claim(*file, written);
        trigger.cue = own->second->cue;
        const double cueGainDb = inheritance_.resolved(*cue).gainDb;
        const bool hasSameVolume = volumePercentOf(own->second->gainDb + cueGainDb) == rule.volumePercent;
        trigger.gainDb = hasSameVolume
                             ? own->second->gainDb
                             : std::clamp(std::round(100 * (trigger.gainDb - cueGainDb)) / 100, silenceDb, maxGainDb);
        return trigger;
    }

private:
    /// Adds the cue at its first use, and returns its name.
    std::string cueFor(const SoundRule& rule, const QString& written,
                       const std::optional<std::filesystem::path>& file) {
        const std::filesystem::path source =
            file.value_or(package_.source.parent_path() / pathFromQt(written)).lexically_normal();
        if (!file)
            context_.note(package_.source,
                          {rule.line, inQuotes(rule.file.toStdString()) + " is missing, so its cue is empty"});
        const auto [known, isNew] = cueOfFile_.try_emplace(source);
        if (!isNew) return known->second;
        const QString stem = asCueName(source.stem());
        known->second = freeName(checkedName(stem.isEmpty() ? "sound" : stem),
                                 [&](const std::string& name) { return names_.contains(foldCase(name)); });
        names_.insert(foldCase(known->second));
        package_.cues.push_back({{{.name = known->second}, {keptMember("file", written)}},
                                 {{"sound", file ? context_.claim(*file, written) : std::nullopt}},
                                 source,
                                 netHackFormat});
        return known->second;
    }

    /// `SOUNDDIR` is often another machine's, so what lies near the file, or came with it, stands in.
    std::optional<std::filesystem::path> find(const SoundRule& rule, const QString& written) {
        QString folder = QDir::cleanPath(QString(rule.folder).remove('"').replace('\\', '/'));
        if (folder.startsWith("~/")) folder.replace(0, 1, QDir::homePath());
        for (const QString& tried : {folder, folder.section('/', -1), QString()})
            if (auto file = context_.finder.find(package_.source.parent_path(),
                                                 tried.isEmpty() ? written : tried + '/' + written))
                return file;
        if (byName_.isEmpty())
            for (const SourceFile& file : context_.files)
                byName_.insert(pathToQt(file.file.filename()).toCaseFolded(), &file);
        const QList<const SourceFile*> namesakes = byName_.values(written.section('/', -1).toCaseFolded());
        return namesakes.size() == 1 ? std::optional(namesakes.front()->file) : std::nullopt;
    }

    Package& package_;
    ScanContext& context_;
    const Inheritance inheritance_{context_.target.catalog};
    std::map<std::filesystem::path, std::string> cueOfFile_;
    std::set<std::string> names_;
    std::unordered_map<std::string, const Trigger*> ownTriggers_;
    QMultiHash<QString, const SourceFile*> byName_;
};

} // namespace

void readNetHackPackage(Package& package, ScanContext& context) {
    constexpr int limitMib = 8;
    const NetHackConfig config = readNetHackConfig(textOf(readSourceFile(package.source, limitMib)));
    if (config.rules.size() > limits::triggers)
        throw FormatError("it has more than the limit of " + std::to_string(limits::triggers) + " SOUND lines");
    package.format = netHackFormat;
    package.kind = QObject::tr("NetHack config");
    for (const Remark& remark : config.remarks) context.note(package.source, remark);
    if (config.rules.empty()) throw FormatError("it has no SOUND line that the game would take");

    QHash<QString, int> lastLineOf;
    for (const SoundRule& rule : config.rules) lastLineOf[rule.pattern] = rule.line;
    RuleSounds sounds(package, context);
    bool hasExtras = false;
    for (const SoundRule& rule : config.rules) {
        if (const int last = lastLineOf[rule.pattern]; last != rule.line) {
            context.note(package.source, {rule.line, "the line is left out: line " + std::to_string(last) +
                                                         " has the same pattern, and the last one wins"});
            continue;
        }
        Incoming<Trigger>& trigger = package.triggers.emplace_back();
        trigger.record = sounds.triggerFor(rule);
        if (trigger.record.gainDb == maxGainDb)
            context.note(package.source, {rule.line, "its volume stops at the limit of +24 dB"});
        if (!rule.type.isEmpty()) trigger.kept.push_back(keptMember("type", rule.type));
        if (rule.index) trigger.kept.push_back(keptMember("index", QString::number(*rule.index)));
        if (!trigger.kept.empty() && !std::exchange(hasExtras, true))
            context.noteOnce(
                package.source,
                {rule.line, "message types and indexes have no effect here, and are kept for an export to NetHack"});
    }
}

} // namespace cuestack
