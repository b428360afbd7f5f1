#include "engine/base/text.h"
#include "engine/catalog/files/project_reader.h"
#include "engine/catalog/queries/cue_parts.h"
#include "engine/catalog/queries/inheritance.h"
#include "engine/catalog/queries/references.h"
#include "models/base/qt_text.h"
#include "models/edits/field_edits.h"
#include "models/edits/name_edits.h"
#include "models/edits/subjects.h"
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

    /// The layers and parts that the cues brought so far name, and theirs.
    void bringNamed() {
        while (!named_.empty())
            for (const auto& [name, line] : std::exchange(named_, {})) bring(name, line);
    }

private:
    std::optional<std::filesystem::path> find(const std::string& path) {
        return context_.finder.find(package_.source.parent_path(), toQt(path));
    }

    void add(Cue cue, std::vector<IncomingClip> clips) {
        package_.cues.push_back({{std::move(cue)}, std::move(clips), package_.source, package_.format});
    }

    /// Leaves out of a cue or a part what would name nothing in the project.
    void fitToProject(Cue& part, const std::string& cueName, int line) {
        const Catalog& project = context_.target.catalog;
        const auto lacks = [&](const std::string& what) {
            note(line, "the cue " + inQuotes(cueName) + " comes in without its " + what + ", which the project lacks");
            return true;
        };
        const auto hasParameter = [&](const std::string& name) {
            return project.find<Parameter>(name) ||
                   std::ranges::any_of(package_.parameters,
                                       [&](const Parameter& each) { return matchOf(each, name).isFound(); });
        };
        if (const auto followed = part.parameter ? read_.find<Parameter>(*part.parameter) : std::nullopt) {
            part.parameter = read_.parameters[*followed].name;
            if (std::ranges::count(package_.parameters, *part.parameter, &Parameter::name) == 0)
                package_.parameters.push_back(read_.parameters[*followed]);
        }
        if (!project.find<Bus>(part.bus)) {
            lacks("bus " + inQuotes(part.bus));
            fieldOf<Cue>("bus").unset(part);
        }
        std::erase_if(part.curves, [&](const Curve& curve) {
            return !hasParameter(curve.parameter) && lacks("parameter " + inQuotes(curve.parameter));
        });
        if (part.stack && !read_.find<Stack>(*part.stack) && !project.find<Stack>(*part.stack) &&
            lacks("stack " + inQuotes(*part.stack)))
            part.stack.reset();
        std::erase_if(part.actions, [&](const CueAction& action) {
            return std::ranges::any_of(fieldsOf<CueAction>(), [&](const Field<CueAction>& field) {
                const Value value = field.get(action);
                const std::string* name = std::get_if<std::string>(&value);
                if (!name || !field.target || field.target == &kindOf<Cue> || field.target == &kindOf<Stack>)
                    return false;
                return findSubject(project, *field.target, *name) == Subject() &&
                       lacks(field.target->noun + (' ' + inQuotes(*name)));
            });
        });
        part.falloffName.reset(); // It has the points.
        forgetImport(part.unknown);
    }

    void addBorrowed(Cue cue, int line) {
        forEachPart(cue, [&](Cue& part, const PartPath&) { fitToProject(part, cue.name, line); });
        const auto soundOf = [&](const Clip& clip) {
            const auto file = find(clip.file);
            if (!file) note(line, inQuotes(clip.file) + " of the cue " + inQuotes(cue.name) + " is missing");
            return file ? context_.claim(*file, toQt(clip.file)) : std::nullopt;
        };
        std::vector<IncomingClip> clips;
        for (const Clip& clip : std::exchange(cue.clips, {})) clips.push_back({clip.file, soundOf(clip), clip});
        std::map<std::string, FoundSound> soundsOfParts;
        forEachClip(cue, [&](const Clip& clip) {
            if (std::optional<FoundSound> sound = soundOf(clip)) soundsOfParts.emplace(clip.file, std::move(*sound));
        });
        forEachNameOf<Cue>(cue, [&](const std::string& name) { named_.emplace_back(name, line); });
        add(std::move(cue), std::move(clips));
        package_.cues.back().soundsOfParts = std::move(soundsOfParts);
    }

    void note(int line, std::string text) { context_.note(package_.source, {line, std::move(text)}); }

    Package& package_;
    const Catalog& read_;
    NameIndex names_;
    std::vector<BankId> banks_;
    ScanContext& context_;
    std::set<std::string> met_;
    std::vector<std::pair<std::string, int>> named_;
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

    // The project has not that catalog's folders, so each cue brings what it inherits.
    const Catalog flat = flattened(*read.catalog);
    TrackCues cues(package, flat, context);
    for (const StackId id : read.catalog->inOrder<Stack>()) {
        Stack stack = read.catalog->stacks[id];
        forgetImport(stack.unknown);
        for (Track& track : stack.tracks) track.target = cues.bring(track.target, track.line.number);
        package.stacks.push_back({std::move(stack)});
    }
    cues.bringNamed();
}

} // namespace cuestack
