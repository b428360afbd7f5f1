#include "tests/ui/shell/mischief.h"

#include "models/document/edit_field.h"
#include "models/edits/field_edits.h"

#include <QTabBar>

namespace cuestack::test {

Mischief::Mischief(Editor& editor, Soak& soak)
    : editor_(editor), document_(editor.workspace.document), audition_(editor.workspace.audition), soak_(soak),
      edits_(document_, editor.scratch.path("audio/menu"), static_cast<unsigned>(soak.below(1000))) {
    document_.catalog().cues.forEach([this](CueId, const Cue& cue) {
        for (const Clip& clip : cue.clips) sounds_.push_back(clip.file);
    });
    addPlaying();
    addEditing();
    add("replace a file", 5, [this] { soak_.replaceOneOf(sounds_); });
    add("lose or regain the device", 1, [this] { soak_.toggleDevice(); });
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
                audition_.send(either() ? Command(OpenBank{name}) : CloseBank{name});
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

void Mischief::step() {
    const auto& [kind, deed] = deeds_[below(deeds_.size())];
    ++tally_[kind];
    deed();
}

void Mischief::makeAmends() {
    document_.undoStack().setIndex(0);
    soak_.mend();
    document_.catalog().banks.forEach([this](BankId, const Bank& bank) { audition_.send(OpenBank{bank.name}); });
}

} // namespace cuestack::test
