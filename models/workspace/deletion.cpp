#include "models/workspace/deletion.h"

#include "models/base/qt_text.h"
#include "models/edits/bank_edits.h"
#include "models/edits/cue_edits.h"
#include "models/edits/record_edits.h"
#include "models/edits/subjects.h"
#include "models/edits/uses.h"
#include "models/workspace/descriptions.h"
#include "models/workspace/folder_commands.h"

#include <set>

namespace cuestack {
namespace {

QString firstFew(const QStringList& all, const QString& separator) {
    constexpr qsizetype mostListed = 10;
    QStringList listed = all.mid(0, mostListed);
    if (all.size() > mostListed) listed += QObject::tr("and %1 more").arg(all.size() - mostListed);
    return listed.join(separator);
}

QString warningOfCueUses(const Document& document, const std::vector<CueId>& cues) {
    const QStringList uses = usesOfCues(document.catalog(), document.names(), cues);
    if (uses.isEmpty()) return {};
    return QObject::tr("In use:\n%1\n\nThose uses go too, unless another bank has a cue of the same name.")
        .arg(firstFew(uses, "\n"));
}

/// A kind may put some uses in words of its own. Every other use is listed, so none goes unmentioned.
class DeletionWarning {
public:
    DeletionWarning(const Document& document, const Subject& subject)
        : document_(document), catalog_(document.catalog()), subject_(subject) {
        std::visit([this](auto id) { explain(id); }, subject);
        QStringList others;
        forEachUseOf(catalog_, subject, [&](const Use& use) {
            if (use.user != subject && !explained_.contains({kindOfSubject(use.user), keyOf(use)}))
                others += describeUse(catalog_, use);
        });
        if (!others.isEmpty()) paragraphs_ += QObject::tr("In use:\n%1").arg(firstFew(others, "\n"));
    }

    QString text() const { return paragraphs_.join("\n\n"); }

private:
    /// Those of one kind that use it under this key, whom the caller will speak of.
    template <class User>
    std::vector<IdOf<User>> take(std::string_view key) {
        explained_.emplace(&kindOf<User>, key);
        return usersOf<User>(catalog_, subject_, key);
    }

    template <class User>
    QStringList takeNames(std::string_view key) {
        QStringList names;
        for (const auto id : take<User>(key)) names += nameOf(catalog_, id);
        return names;
    }

    void sayWhichCues(std::string_view key) {
        take<Cue>(key);
        if (const std::vector<CueId> cues = cuesUsing(catalog_, subject_); !cues.empty())
            paragraphs_ += QObject::tr("It is used by %1: %2.")
                               .arg(counted(std::ssize(cues), kindOf<Cue>), someCueNames(catalog_, cues));
    }

    void sayInQuotes(const QString& sentence, QStringList names) {
        for (QString& name : names) name = quotedText(name.toStdString());
        if (!names.isEmpty()) paragraphs_ += sentence.arg(names.join(", "));
    }

    template <class Id>
    void explain(Id /*id*/) {}

    void explain(BankId id) {
        if (const Bank& bank = catalog_.banks[id]; bank.unreadable)
            paragraphs_ += QObject::tr("Its file, %1, has errors and may hold cues. The file stays.")
                               .arg(toQt(bank.file.value_or("")));
        const std::vector<CueId> cues = cuesInBank(catalog_, id);
        if (!cues.empty())
            paragraphs_ += QObject::tr("Its %1 will go with it. The audio files stay.")
                               .arg(counted(std::ssize(cues), kindOf<Cue>));
        if (const QString uses = warningOfCueUses(document_, cues); !uses.isEmpty()) paragraphs_ += uses;
    }

    void explain(FolderId id) {
        const std::vector<FolderId> above = document_.inheritance().pathTo(outerPathOf(catalog_.folders[id].name));
        const QStringList changes = soundChangesOfRemoving(catalog_, id);
        if (take<Cue>("folder").empty() && changes.isEmpty()) return;
        paragraphs_ += above.empty()
                           ? QObject::tr("Its cues and folders stay, outside it.")
                           : QObject::tr("Its cues and folders go to %1.").arg(nameOf(catalog_, above.back()));
        paragraphs_ += changes.isEmpty()
                           ? QObject::tr("None will sound different.")
                           : QObject::tr("They will sound different without its:\n%1").arg(firstFew(changes, "\n"));
    }

    void explain(FalloffId /*id*/) {
        sayWhichCues("falloff");
        sayInQuotes(QObject::tr("It is set by these folders: %1."), takeNames<Folder>("falloff"));
        if (!paragraphs_.isEmpty())
            paragraphs_ += QObject::tr("Each keeps a copy of its points, so none will sound different.");
    }

    void explain(StackId /*id*/) {
        sayWhichCues("stack");
        if (paragraphs_.isEmpty()) return;
        paragraphs_ += doUsesFollow(catalog_, kindOf<Stack>)
                           ? QObject::tr("With no stack, a cue starts at once and has no limit.")
                           : QObject::tr("The catalog.json beside this file will still name it.");
    }

    void explain(BusId id) {
        sayWhichCues("bus");
        if (const QStringList feeding = takeNames<Bus>("parent"); !feeding.isEmpty())
            paragraphs_ += QObject::tr("It is fed by %1.").arg(feeding.join(", "));
        if (!paragraphs_.isEmpty())
            paragraphs_ += QObject::tr("That will go straight to %1, without this bus's gain, mute and effects.")
                               .arg(nameOf(catalog_, *catalog_.parentOf(id)));
        sayInQuotes(QObject::tr("The sends to it go too, from %1."), takeNames<Bus>("sends"));
        sayInQuotes(QObject::tr("It will no longer duck %1."), takeNames<Bus>("ducked_by"));
        sayInQuotes(QObject::tr("Its levels go from these snapshots: %1."), takeNames<Snapshot>("buses"));
    }

    void explain(ParameterId /*id*/) {
        if (const QStringList followers =
                takeNames<Cue>("curves") + takeNames<Folder>("curves") + takeNames<Bus>("curves");
            !followers.isEmpty())
            paragraphs_ += QObject::tr("The curves that follow it go too, on: %1.").arg(firstFew(followers, ", "));
    }

    void explain(ScoreId /*id*/) {
        if (const auto triggers = std::ssize(take<Trigger>("score")); triggers > 0)
            paragraphs_ += QObject::tr("It is asked for by %1. Those that do nothing else go too.")
                               .arg(counted(triggers, kindOf<Trigger>));
    }

    const Document& document_;
    const Catalog& catalog_;
    Subject subject_;
    std::set<std::pair<const KindInfo*, std::string_view>> explained_;
    QStringList paragraphs_;
};

} // namespace

Deletion deletionOf(const Document& document, const std::vector<CueId>& cues) {
    const RecordTable<Cue>& before = document.catalog().cues;
    const QString what =
        cues.size() == 1 ? quotedText(before[cues.front()].name) : counted(std::ssize(cues), kindOf<Cue>);
    return {QObject::tr("Delete %1?").arg(what), warningOfCueUses(document, cues), QObject::tr("Delete %1").arg(what),
            [&document, before, cues](Catalog& draft) {
                std::vector<CueId> unchanged = cues;
                std::erase_if(unchanged,
                              [&](CueId id) { return !draft.cues.find(id) || draft.cues[id].name != before[id].name; });
                removeCues(draft, document.names(), unchanged);
            }};
}

Deletion deletionOf(const Document& document, const Subject& subject) {
    if (!exists(document.catalog(), subject)) return {.change = [](Catalog&) {}};
    if (const auto* cue = std::get_if<CueId>(&subject)) return deletionOf(document, std::vector{*cue});
    const char* noun = kindOfSubject(subject)->noun;
    const QString name = nameOf(document.catalog(), subject);
    return {QObject::tr("Delete the %1 %2?").arg(noun, quotedText(name.toStdString())),
            isPermanent(subject) ? QString() : DeletionWarning(document, subject).text(),
            QObject::tr("Delete %1").arg(noun), [subject, name](Catalog& draft) {
                if (nameOf(draft, subject) == name) removeRecord(draft, subject);
            }};
}

} // namespace cuestack
