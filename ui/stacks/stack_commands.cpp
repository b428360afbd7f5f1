#include "ui/stacks/stack_commands.h"

#include "engine/base/text.h"
#include "models/base/qt_text.h"
#include "models/edits/stack_edits.h"
#include "ui/widgets/controls.h"

namespace cuestack {

QString someCueNames(const Catalog& catalog, const std::vector<CueId>& cues) {
    constexpr std::size_t mostNamed = 8;
    QStringList names;
    for (const CueId cue : std::span(cues).first(std::min(cues.size(), mostNamed)))
        names << toQt(catalog.cues[cue].name);
    return names.join(", ") + (cues.size() > mostNamed ? QObject::tr(" and %1 more").arg(cues.size() - mostNamed) : "");
}

bool hasTracksToStart(Document& document, StackId stack) {
    const Stack& record = document.catalog().stacks[stack];
    if (!record.tracks.empty()) return true;
    const auto cues = std::ssize(cuesInStack(document.catalog(), stack));
    emit document.refused(cues == 0
                              ? QObject::tr("%1 has no tracks to start. Drop cues on it.").arg(toQt(record.name))
                              : QObject::tr("%1 has no tracks to start. Ctrl+Return fires a crowd of its %2.")
                                    .arg(toQt(record.name), counted(cues, QObject::tr("cue"), QObject::tr("cues"))));
    return false;
}

void deleteStack(QWidget* parent, Workspace& workspace, StackId stack) {
    const Catalog catalog = workspace.catalog();
    if (!catalog.stacks.find(stack)) return;
    if (const std::vector<CueId> cues = cuesInStack(catalog, stack); !cues.empty()) {
        const QString use =
            QObject::tr("It is used by %1: %2.")
                .arg(counted(std::ssize(cues), QObject::tr("cue"), QObject::tr("cues")), someCueNames(catalog, cues));
        const QString outcome = catalog.shape == Shape::StackFile
                                    ? QObject::tr("The catalog.json beside this file will still name it.")
                                    : QObject::tr("With no stack, a cue starts at once and has no limit.");
        const QString question = QObject::tr("Delete the stack %1?").arg(toQt(inQuotes(catalog.stacks[stack].name)));
        if (ask(parent, question, use + "\n\n" + outcome, {QObject::tr("Delete")}) != 0) return;
        // The project may have been read again while the question stood.
        const Stack* now = workspace.catalog().stacks.find(stack);
        if (!now || now->name != catalog.stacks[stack].name) return;
    }
    workspace.document.edit(QObject::tr("Delete stack"), [&](Catalog& draft) { removeStack(draft, stack); });
}

} // namespace cuestack
