#include "tests/ui/soak/mischief.h"

#include "models/edits/field_edits.h"

#include <QTabBar>

namespace cuestack::test {

Mischief::Mischief(Editor& editor, SoundServer& server, unsigned seed)
    : editor_(editor), document_(editor.workspace.document), audition_(editor.workspace.audition), server_(server),
      random_(seed), edits_(document_, editor.scratch.path("audio/menu"), seed) {
    document_.catalog().cues.forEach([this](CueId, const Cue& cue) {
        for (const Clip& clip : cue.clips) sounds_.push_back(clip.file);
    });
    addPlaying();
    addEditing();
    add("replace a file", 5, [this] { replaceFile(); });
    add("lose or regain the device", 1, [this] { toggleDevice(); });
}

void Mischief::add(const char* kind, int weight, const std::function<void()>& deed) {
    deeds_.insert(deeds_.end(), weight, {kind, deed});
    tally_[kind] = 0;
}

template <class Record, class Deed>
std::function<void()> Mischief::withAny(Deed deed) {
    return [this, deed] {
        const RecordTable<Record>& table = tableOf<Record>(document_.catalog());
        const auto ids = table.ids();
        if (ids.empty()) return;
        const auto id = ids[below(ids.size())];
        deed(id, std::string(table[id].name));
    };
}

void Mischief::addPlaying() {
    using Name = const std::string&;
    add("play", 16, withAny<Cue>([this](CueId cue, Name) {
            audition_.setInContext(either());
            audition_.play(cue);
        }));
    add("loop", 4, withAny<Cue>([this](CueId cue, Name) { audition_.preview({.cue = cue, .loop = true}); }));
    add("crowd", 4, withAny<Cue>([this](CueId cue, Name) { audition_.fire({cue}, 40, 300); }));
    add("emitter", 3, withAny<Cue>([this](CueId, Name cue) {
            audition_.setEmitter({.emitter = std::to_string(below(8)), .on = below(4) > 0, .play = {.cue = cue}});
        }));
    add("stack", 3, withAny<Stack>([this](StackId stack, Name) {
            either() ? audition_.startStack(stack) : audition_.clearStack(stack);
        }));
    add("score", 2, withAny<Score>([this](ScoreId, Name score) { audition_.send(SetScore{score}); }));
    add("snapshot", 2, withAny<Snapshot>([this](SnapshotId id, Name) { audition_.setSnapshotOn(id, either()); }));
    add("parameter", 2, withAny<Parameter>([this](ParameterId parameter, Name) {
            audition_.setParameter(parameter, static_cast<double>(below(11)) / 10);
        }));
    add("pause", 2, [this] { audition_.setPaused(below(4) == 0); });
    add("close or open a bank", 4, withAny<Bank>([this](BankId bank, Name name) {
            if (either())
                audition_.send(BankStep{name, either()});
            else
                editField(document_, {bank}, fieldOf<Bank>("open"), {either()});
        }));
}

void Mischief::addEditing() {
    add("edit", 24, [this] { edits_.step(); });
    add("undo", 10, [this] { document_.undoStack().undo(); });
    add("redo", 3, [this] { document_.undoStack().redo(); });
    add("select", 8,
        withAny<Cue>([this](CueId cue, const std::string&) { editor_.workspace.selection.selectCues({cue}); }));
    add("switch tabs", 4, [this] {
        for (QTabBar* tabs : editor_.window.findChildren<QTabBar*>())
            if (tabs->isVisible() && tabs->count() > 0) tabs->setCurrentIndex(static_cast<int>(below(tabs->count())));
    });
}

void Mischief::replaceFile() {
    const Scratch& folder = editor_.scratch;
    const std::string& file = sounds_[below(sounds_.size())];
    const std::string& bytes = replacedBytes_.try_emplace(file, folder.read(file)).first->second;
    switch (below(4)) {
    case 0: std::filesystem::remove(folder.path(file)); break;
    case 1: folder.write(file, bytes.substr(0, below(bytes.size()))); break;
    case 2: folder.write(file, folder.read(sounds_[below(sounds_.size())])); break;
    default: folder.writeWav(file, {noise(1 + static_cast<int>(below(100'000)))}, either() ? 22'050 : 96'000);
    }
}

void Mischief::toggleDevice() {
    const Device before = device_;
    device_ = before != Device::Running ? Device::Running : either() ? Device::Frozen : Device::Killed;
    if (device_ == Device::Frozen) server_.freeze();
    if (device_ == Device::Killed) server_.kill();
    if (before == Device::Frozen) server_.thaw();
    if (before == Device::Killed && !server_.start(either() ? 44'100 : 48'000))
        throw std::runtime_error("the sound server did not start again");
}

void Mischief::step() {
    const auto& [kind, deed] = deeds_[below(deeds_.size())];
    ++tally_[kind];
    deed();
}

void Mischief::makeAmends() {
    document_.undoStack().setIndex(0);
    for (const auto& [file, bytes] : std::exchange(replacedBytes_, {})) editor_.scratch.write(file, bytes);
    document_.catalog().banks.forEach([this](BankId, const Bank& bank) { audition_.send(BankStep{bank.name}); });
    if (device_ != Device::Running) toggleDevice();
}

} // namespace cuestack::test
