#include "engine/base/limits.h"
#include "engine/base/text.h"
#include "models/base/file_names.h"
#include "models/base/qt_text.h"
#include "models/edits/field_edits.h"
#include "models/edits/name_edits.h"
#include "models/files/import_memory.h"
#include "models/formats/dreamfactory/dreamfactory_bank.h"
#include "models/import/package_readers.h"

namespace cuestack {
namespace {

class BankSounds {
public:
    BankSounds(const Package& package, ScanContext& context)
        : package_(package), context_(context), bytes_(readSourceFile(package.source, limitMib)),
          bank_(readDreamFactoryBank({bytes_.constData(), static_cast<std::size_t>(bytes_.size())})) {}

    const DreamFactoryBank& bank() const { return bank_; }

    IncomingClip clipOf(const BankSound& sound) {
        const auto [known, isNew] = sounds_.try_emplace(sound.chunk);
        if (isNew) known->second = found(sound);
        return {known->second.part, known->second};
    }

private:
    static constexpr int limitMib = 256;

    FoundSound found(const BankSound& sound) {
        const BankChunk& chunk = bank_.chunks[sound.chunk];
        const std::string name = freeName(sound.name.empty() ? "part" : safeFileStem(toQt(sound.name)).toStdString(),
                                          [&](const std::string& taken) { return names_.contains(taken); });
        names_.insert(name);
        if (const std::size_t frames = decodeChunk(chunk).size(); frames < chunk.frames)
            context_.note(package_.source,
                          {0, "the sound " + inQuotes(name) + " is cut short: it holds " + std::to_string(frames) +
                                  " of " + std::to_string(chunk.frames) + " frames"});
        const QString folder = pathToQt(package_.belowSource.filename()).toLower().replace('.', '_');
        // The copy of `bytes_` keeps the chunk's stream alive.
        const auto convert = [chunk, bytes = bytes_](const std::filesystem::path& wav, const Progress&) {
            writePcm16(wav, decodeChunk(chunk), chunk.rateHz);
            return std::vector<std::string>();
        };
        return {
            package_.source, package_.belowSource.parent_path() / pathFromQt(folder) / pathFromUtf8(name + ".wav"),
            name,
            shortDigest(std::to_string(chunk.rateHz) + ' ' + std::to_string(chunk.frames) + std::string(chunk.stream)),
            convert};
    }

    const Package& package_;
    ScanContext& context_;
    QByteArray bytes_;
    DreamFactoryBank bank_;
    std::map<std::size_t, FoundSound> sounds_;
    std::set<std::string> names_;
};

} // namespace

void readDreamFactoryPackage(Package& package, ScanContext& context) {
    BankSounds sounds(package, context);
    const DreamFactoryBank& bank = sounds.bank();
    const std::string fileName = checkedName(asCueName(package.source.filename()).toLower());
    package.format = "dreamfactory";
    package.kind = QObject::tr("DreamFactory bank");
    package.ownBank = fileName;
    for (const Remark& remark : bank.remarks) context.note(package.source, remark);

    // The adventure template's script expects these buses and this stack, so cues use them where a project has them.
    const Catalog& catalog = context.target.catalog;
    const auto cueOn = [&](const std::string& name, const char* bus) {
        return IncomingCue{
            {{.name = name, .bus = catalog.find<Bus>(bus) ? bus : masterBusName}}, {}, package.source, package.format};
    };
    std::map<std::string, std::size_t> placeOf;
    for (const BankSound& sound : bank.sounds) {
        std::string name = asCueName(pathFromUtf8(sound.name)).toStdString();
        if (name.empty()) name = "unnamed_" + std::to_string(sound.chunk + 1);
        const auto [place, isNew] = placeOf.try_emplace(name, package.cues.size());
        if (isNew)
            package.cues.push_back(cueOn(name, "sound"));
        else
            context.note(package.source,
                         {0, "two sounds are named " + inQuotes(name) + "; as in the game, only the last counts"});
        package.cues[place->second].clips = {sounds.clipOf(sound)};
    }

    if (bank.theme.size() > limits::clipsPerCue) {
        context.note(package.source, {0, "its theme has more parts than a cue can hold, and is left out"});
    } else if (!bank.theme.empty()) {
        std::string track = asCueName(pathFromUtf8(bank.track)).toStdString();
        if (track.empty()) track = checkedName(asCueName(package.source.stem()).toLower());
        const std::string name = freeName(track, [&](const std::string& taken) { return placeOf.contains(taken); });
        if (name != track)
            context.note(package.source, {0, "a sound has the theme's name, so the theme is " + inQuotes(name)});
        IncomingCue& theme = package.cues.emplace_back(cueOn(name, "theme"));
        theme.record.mode = ClipMode::Join;
        theme.record.loop = true;
        if (fileName != name) theme.record.aliases = {fileName};
        if (catalog.find<Stack>("theme")) theme.record.stack = "theme";
        for (const BankSound& part : bank.theme) theme.clips.push_back(sounds.clipOf(part));
    }
    if (package.cues.empty()) throw FormatError("the bank holds no sounds");
}

} // namespace cuestack
