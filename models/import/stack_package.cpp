#include "engine/base/text.h"
#include "engine/catalog/files/project_reader.h"
#include "models/base/qt_text.h"
#include "models/edits/field_edits.h"
#include "models/edits/name_edits.h"
#include "models/files/import_memory.h"
#include "models/import/package_readers.h"

namespace cuestack {
namespace {

class TrackCues {
public:
    /// `read` holds the cues of a `catalog.json` beside the stack file, if there is one.
    TrackCues(Package& package, const Catalog& read, ScanContext& context)
        : package_(package), read_(read), names_(read), banks_(banksOpenFirst(read)), context_(context) {}

    /// Returns the name of the cue that the target means.
    std::string bring(const std::string& target, int line) {
        const std::optional<CueId> borrowed = names_.find(target, banks_);
        std::string name = borrowed ? read_.cues[*borrowed].name : target;
        if (!met_.insert(foldCase(name)).second) return name;
        if (borrowed) {
            addBorrowed(read_.cues[*borrowed], line);
        } else if (const auto file = find(target)) {
            add({.name = checkedName(toQt(target))}, {{target, context_.claim(*file, toQt(target))}});
        } else if (context_.findCue(target)) {
            return name;
        } else if (withoutAudioExtension(target) != target) {
            note(line, inQuotes(target) + " is missing, so its cue is empty");
            add({.name = checkedName(toQt(target))}, {{target, std::nullopt}});
        } else {
            note(line, inQuotes(target) + " is neither a file nor a cue of the project");
        }
        return name;
    }

    /// Those of the cues brought so far, and theirs.
    void bringLayers() {
        while (!layers_.empty())
            for (const auto& [layer, line] : std::exchange(layers_, {})) bring(layer, line);
    }

private:
    std::optional<std::filesystem::path> find(const std::string& path) {
        return context_.finder.find(package_.source.parent_path(), toQt(path));
    }

    void add(Cue cue, std::vector<IncomingClip> clips) {
        package_.cues.push_back({{std::move(cue)}, std::move(clips), package_.source, package_.format});
    }

    void addBorrowed(Cue cue, int line) {
        const Catalog& project = context_.target.catalog;
        const auto lacks = [&](const std::string& what) {
            note(line, "the cue " + inQuotes(cue.name) + " comes in without its " + what + ", which the project lacks");
        };
        if (!project.find<Bus>(cue.bus)) lacks("bus " + inQuotes(std::exchange(cue.bus, masterBusName)));
        std::erase_if(cue.curves, [&](const Curve& curve) {
            if (project.find<Parameter>(curve.parameter)) return false;
            lacks("parameter " + inQuotes(curve.parameter));
            return true;
        });
        if (cue.stack && !read_.find<Stack>(*cue.stack) && !project.find<Stack>(*cue.stack)) {
            lacks("stack " + inQuotes(*cue.stack));
            cue.stack.reset();
        }
        forgetImport(cue.unknown);
        std::vector<IncomingClip> clips;
        for (const Clip& clip : std::exchange(cue.clips, {})) {
            const auto file = find(clip.file);
            if (!file) note(line, inQuotes(clip.file) + " of the cue " + inQuotes(cue.name) + " is missing");
            clips.push_back({clip.file, file ? context_.claim(*file, toQt(clip.file)) : std::nullopt, clip});
        }
        const std::vector<std::string> layers = cue.layers;
        add(std::move(cue), std::move(clips));
        for (const std::string& layer : layers) layers_.emplace_back(layer, line);
    }

    void note(int line, std::string text) { context_.note(package_.source, {line, std::move(text)}); }

    Package& package_;
    const Catalog& read_;
    NameIndex names_;
    std::vector<BankId> banks_;
    ScanContext& context_;
    std::set<std::string> met_;
    std::vector<std::pair<std::string, int>> layers_;
};

} // namespace

void readStackPackage(Package& package, ScanContext& context) {
    const ReadProject read = readProject(package.source);
    const auto error = std::ranges::find(read.problems, Severity::Error, &Problem::severity);
    if (error != read.problems.end() && !read.catalog)
        throw FormatError((error->place.empty() ? "" : error->place + ": ") + error->message, error->line);
    if (!read.catalog || read.catalog->shape != Shape::StackFile)
        throw FormatError("it is a project or a catalog, which is opened rather than imported; its stack file or its "
                          "sheet can be imported");
    if (read.catalog->stacks.size() == 0) throw FormatError("it holds no stacks");
    package.format = "stacks";
    package.kind = QObject::tr("Stack file");
    for (const Problem& problem : read.problems)
        context.note(package.source.parent_path() / pathFromUtf8(problem.file), {problem.line, problem.message});
    for (const Json& member : read.catalog->unknown)
        if (member.key != "$schema")
            context.note(package.source, {member.line, inQuotes(member.key) + " is no stack, and is left out"});

    TrackCues cues(package, *read.catalog, context);
    for (const StackId id : read.catalog->inOrder<Stack>()) {
        Stack stack = read.catalog->stacks[id];
        forgetImport(stack.unknown);
        for (Track& track : stack.tracks) track.target = cues.bring(track.target, track.line.number);
        package.stacks.push_back({std::move(stack)});
    }
    cues.bringLayers();
}

} // namespace cuestack
