#include "tests/models/support/random_edits.h"

#include "models/base/qt_text.h"
#include "models/curves/selected_curves.h"
#include "models/document/edit_field.h"
#include "models/document/rename.h"
#include "models/edits/bank_edits.h"
#include "models/edits/batch_rename.h"
#include "models/edits/bus_edits.h"
#include "models/edits/folder_edits.h"
#include "models/edits/list_edits.h"
#include "models/edits/record_edits.h"
#include "models/edits/stack_edits.h"
#include "models/import/import_job.h"
#include "models/tables/cue_clipboard.h"

namespace cuestack::test {
namespace {

/// There is no record of the kind that the edit needs.
struct NothingToEdit : std::exception {};

} // namespace

RandomEdits::RandomEdits(Document& document, std::filesystem::path sounds, unsigned seed)
    : document_(document), sounds_(std::move(sounds)), random_(seed) {
    addCueKinds();
    addBankKinds();
    addStackKinds();
    addBusKinds();
    addCurveKinds();
    addSettingKinds();
}

std::string RandomEdits::step() {
    const auto& [kind, edit] = kinds_[below(kinds_.size())];
    try {
        edit();
    } catch (const NothingToEdit&) {
        return step();
    }
    return kind;
}

void RandomEdits::addDraftKind(const char* kind, const Change& change) {
    kinds_.emplace_back(kind, [this, kind, change] { document_.edit(kind, change); });
}

template <class Record>
typename Record::Id RandomEdits::any() {
    const auto ids = tableOf<Record>(document_.catalog()).ids();
    if (ids.empty()) throw NothingToEdit();
    return ids[below(ids.size())];
}

std::vector<CueId> RandomEdits::someCues() {
    const std::set cues{any<Cue>(), any<Cue>(), any<Cue>()};
    return {cues.begin(), cues.end()};
}

std::string RandomEdits::anyName() {
    static const std::array names{"axe", "AXE", "step", "step_2", "horn.wav", "work", "sfx", "足音", "=a \"b\"", "x/y"};
    return names[below(names.size())];
}

void RandomEdits::addCueKinds() {
    const NameIndex& names = document_.names();
    addDraftKind("add cue", [&](Catalog& draft) {
        addCue(draft, names, bankForNewCues(draft, document_.folder(), {}), anyName());
    });
    addDraftKind("duplicate cues", [&](Catalog& draft) { copyCues(draft, names, someCues(), {}); });
    addDraftKind("copy cues", [&](Catalog& draft) { copyCues(draft, names, someCues(), any<Bank>()); });
    addDraftKind("move cues", [&](Catalog& draft) { moveCues(draft, names, someCues(), any<Bank>()); });
    addDraftKind("remove cues", [&](Catalog& draft) { removeCues(draft, names, someCues()); });
    kinds_.emplace_back("rename cue", [this] { rename(document_, any<Cue>(), toQt(anyName())); });
    addDraftKind("batch rename", [&](Catalog& draft) {
        const RenameRule rule{.format = toQt(anyName()) + "_{n}"};
        renameCues(draft, names, renamesBy(rule, draft, someCues()));
    });
    addDraftKind("import", [this](Catalog& draft) {
        const ImportScan scan = scanImport({sounds_}, {draft, document_.file()}, {});
        const ImportChoice choice{proposeCues(scan.sounds, below(2) == 0), {}, draft.banks[any<Bank>()].name};
        const std::vector<FoundSound> needed = tryImport(draft, choice, document_.folder()).neededSounds;
        applyImport(draft, choice, document_.folder(),
                    storeSounds(needed, document_.folder(), below(2) == 0, {}).value());
    });
    addDraftKind("paste", [&](Catalog& draft) {
        ColumnList columns;
        for (const CueColumn& column : cueColumns())
            if (below(3) == 0) columns.push_back(&column);
        const std::vector<CueId> from = someCues();
        const QString text = gridToText(copyCells(draft, from, columns, below(2) == 0));
        pasteCells(draft, names, gridFromText(text), {someCues(), draft.cues.ids(), columns, {}});
    });
}

void RandomEdits::addBankKinds() {
    addDraftKind("file cues",
                 [this](Catalog& draft) { moveCuesToFolder(draft, someCues(), ensureFolder(draft, anyName())); });
    addDraftKind("remove folder", [this](Catalog& draft) { removeRecord(draft, any<Folder>()); });
    kinds_.emplace_back("move folder", [this] { rename(document_, any<Folder>(), toQt(anyName() + '/' + anyName())); });
    addDraftKind("add bank", [this](Catalog& draft) { addBank(draft, document_.folder(), anyName()); });
    addDraftKind("move bank", [this](Catalog& draft) { moveRecord(draft, any<Bank>(), below(4)); });
    addDraftKind("remove bank", [this](Catalog& draft) { removeRecord(draft, any<Bank>()); });
    kinds_.emplace_back("rename bank", [this] { rename(document_, any<Bank>(), toQt(anyName())); });
    kinds_.emplace_back("open or close bank",
                        [this] { editField(document_, {any<Bank>()}, fieldOf<Bank>("open"), {below(2) == 0}); });
}

void RandomEdits::addStackKinds() {
    const auto anyTrack = [this] {
        const StackId stack = any<Stack>();
        const std::size_t tracks = document_.catalog().stacks[stack].tracks.size();
        if (tracks == 0) throw NothingToEdit();
        return TrackRef{stack, below(tracks)};
    };
    addDraftKind("add stack", [this](Catalog& draft) { addRecord(draft, Stack{.name = anyName()}); });
    addDraftKind("duplicate stack", [this](Catalog& draft) { duplicateRecord(draft, {}, any<Stack>()); });
    addDraftKind("remove stack", [this](Catalog& draft) { removeRecord(draft, any<Stack>()); });
    addDraftKind("move stack",
                 [this](Catalog& draft) { moveRecord(draft, any<Stack>(), below(draft.stacks.size() + 1)); });
    kinds_.emplace_back("rename stack", [this] { rename(document_, any<Stack>(), toQt(anyName())); });
    addDraftKind("add tracks", [this](Catalog& draft) { addTracks(draft, any<Stack>(), {anyName(), anyName()}); });
    addDraftKind("remove track", [anyTrack](Catalog& draft) { removeTracks(draft, {anyTrack()}); });
    addDraftKind("copy track", [anyTrack](Catalog& draft) { copyTracks(draft, {anyTrack()}, anyTrack()); });
    addDraftKind("move track", [anyTrack](Catalog& draft) { moveTracks(draft, {anyTrack()}, anyTrack()); });
    addDraftKind("set async", [this, anyTrack](Catalog& draft) { setTrackAsync(draft, anyTrack(), below(2) == 0); });
}

void RandomEdits::addBusKinds() {
    addDraftKind("add bus", [this](Catalog& draft) { addBus(draft, anyName(), any<Bus>()); });
    addDraftKind("remove bus", [this](Catalog& draft) { removeRecord(draft, any<Bus>()); });
    addDraftKind("reparent bus", [this](Catalog& draft) { reparentBus(draft, any<Bus>(), any<Bus>()); });
    addDraftKind("route cues", [this](Catalog& draft) { routeCues(draft, someCues(), any<Bus>()); });
    kinds_.emplace_back("rename bus", [this] { rename(document_, any<Bus>(), toQt(anyName())); });
}

void RandomEdits::addCurveKinds() {
    const auto anyOwner = [this] { return below(3) == 0 ? Subject(any<Bus>()) : Subject(any<Cue>()); };
    addDraftKind("add parameter", [this](Catalog& draft) { addRecord(draft, Parameter{.name = anyName()}); });
    addDraftKind("remove parameter", [this](Catalog& draft) { removeRecord(draft, any<Parameter>()); });
    kinds_.emplace_back("rename parameter", [this] { rename(document_, any<Parameter>(), toQt(anyName())); });
    addDraftKind("add layer", [this](Catalog& draft) {
        const std::string layer = draft.cues[any<Cue>()].name;
        insertElement(draft, any<Cue>(), &Cue::layers, layer);
    });
    addDraftKind("draw curve", [this, anyOwner](Catalog& draft) {
        const CurveRef curve =
            below(3) == 0 ? addFalloff(draft, {any<Cue>()})
                          : addCurve(draft, {anyOwner()}, any<Parameter>(), static_cast<CurveTarget>(below(4)));
        movePoint(draft, curve, addPoint(draft, curve, {0.5, -3}), {static_cast<double>(below(9)) - 4, 300});
        std::vector<SettingsRef> selected{curve.owner};
        if (settingsAt(draft, curve.owner))
            for (const CueId cue : someCues()) selected.push_back({cue});
        const Catalog drawn = draft;
        SelectedCurves({drawn, document_.names(), document_.inheritance()}, curve.owner, selected)
            .change(draft, curve, [](Catalog&, const CurveRef&) {});
    });
}

template <class Record>
void RandomEdits::setAnyField() {
    const Field<Record>& field = fieldsOf<Record>()[below(fieldsOf<Record>().size())];
    Entry entry{anyName()};
    if (field.type == FieldType::Flag) entry = {below(2) == 0};
    if (field.type == FieldType::Number) entry = {static_cast<double>(below(100)) / 70 - 0.5, below(2) == 0};
    if (field.type == FieldType::Choice) entry = {std::string(field.choices[below(field.choices.size())].key)};
    if (field.type == FieldType::Integer) entry = {static_cast<double>(below(20))};
    editField(document_, {any<Record>(), any<Record>()}, field, entry);
}

void RandomEdits::addSettingKinds() {
    kinds_.emplace_back("set cue", [this] { setAnyField<Cue>(); });
    kinds_.emplace_back("set stack", [this] { setAnyField<Stack>(); });
    kinds_.emplace_back("set bus", [this] { setAnyField<Bus>(); });
    kinds_.emplace_back("drag", [this] {
        const std::vector<CueId> cues = someCues();
        const Gesture gesture = newGesture();
        for (int move = 0; move < 3; ++move)
            editField(document_, cues, fieldOf<Cue>("gain_db"), {static_cast<double>(below(3)) - 1, true}, gesture);
    });
    addDraftKind("set clip", [this](Catalog& draft) {
        draft.cues.update(any<Cue>(), [this](Cue& cue) {
            if (cue.clips.empty()) throw NothingToEdit();
            Clip& clip = cue.clips[below(cue.clips.size())];
            const char* key = std::array{"gain_db", "start_frame", "end_frame", "loop_end_frame"}[below(4)];
            setField(clip, fieldOf<Clip>(key), {static_cast<double>(below(20))});
        });
    });
}

} // namespace cuestack::test
