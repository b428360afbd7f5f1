#include "ui/inspector/clip_editor.h"

#include "engine/base/stored_path.h"
#include "engine/catalog/queries/clip_odds.h"
#include "models/base/qt_text.h"
#include "models/document/clip_edits.h"
#include "models/document/marker_edits.h"
#include "models/edits/field_edits.h"
#include "models/parts/part_access.h"
#include "ui/import/importing.h"
#include "ui/import/record_take.h"
#include "ui/inspector/outside_programs.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/dropped_files.h"
#include "ui/widgets/flush_layout.h"
#include "ui/widgets/number_field.h"
#include "ui/widgets/row_view.h"

#include <QBoxLayout>
#include <QDropEvent>
#include <QFileInfo>
#include <QListWidget>
#include <QMenu>
#include <QMimeData>
#include <QPainter>

namespace cuestack {
namespace {

constexpr int oddsRole = Qt::UserRole;

class ClipRow final : public RowDelegate {
public:
    using RowDelegate::RowDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const QString odds = index.data(oddsRole).toString();
        QStyleOptionViewItem name = option;
        if (!odds.isEmpty()) name.rect.adjust(0, 0, -option.fontMetrics.horizontalAdvance("100.0%") - 6, 0);
        if (option.state.testFlag(QStyle::State_Selected)) painter->fillRect(option.rect, colors().selection);
        RowDelegate::paint(painter, name, index);
        painter->setPen(colors().dimText);
        painter->drawText(option.rect.adjusted(0, 0, -4, 0), Qt::AlignRight | Qt::AlignVCenter, odds);
    }
};

} // namespace

ClipEditor::ClipEditor(Workspace& workspace)
    : workspace_(workspace), list_(new QListWidget), form_(new FieldForm(workspace.document)) {
    list_->setAccessibleName(tr("Clip list"));
    list_->setItemDelegate(new ClipRow(list_));
    list_->setUniformItemSizes(true);
    list_->setTextElideMode(Qt::ElideMiddle);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setDragDropMode(QAbstractItemView::DragDrop);
    list_->setContextMenuPolicy(Qt::ActionsContextMenu);
    list_->installEventFilter(this);
    list_->viewport()->installEventFilter(this);
    showWhenEmpty(list_, [] { return tr("No clips. Drop audio files here, or record a take."); });
    connect(list_, &QListWidget::currentRowChanged, this, [this](int row) {
        if (row >= 0) workspace_.selection.selectClip(row);
    });
    connect(list_, &QListWidget::activated, this, &ClipEditor::playChosen);
    connect(&workspace.peaks, &PeakStore::ready, this, &ClipEditor::showFileFacts);
    addClipFields();

    auto* top = new QVBoxLayout;
    top->setContentsMargins(inspectorMargin, 0, inspectorMargin, 4);
    top->setSpacing(2);
    top->addWidget(list_);
    top->addLayout(makeButtons());
    auto* layout = makeFlush<QVBoxLayout>(this);
    layout->addLayout(top);
    layout->addWidget(form_);
}

QLayout* ClipEditor::makeButtons() {
    const auto chosen = [this] { return static_cast<int>(workspace_.selection.clipIndex()); };
    QToolButton* play = makeIconButton("play", tr("Play this clip"), [this] { playChosen(); });
    QToolButton* add = makeIconButton("add", tr("Add clips"), [this] {
        const QStringList files = chooseSoundFiles(this);
        if (const auto cue = workspace_.selection.currentCue(); cue && !files.isEmpty())
            addClipsTo(this, workspace_, *cue, files);
    });
    QToolButton* record = makeIconButton("record", tr("Record a take"),
                                         [this] { recordTake(this, workspace_, workspace_.selection.currentCue()); });
    QToolButton* remove = makeIconButton("remove", tr("Remove this clip"), [this] { removeChosen(); });
    QToolButton* up = makeIconButton("up", tr("Move clip up"), [this, chosen] { moveChosen(chosen() - 1); });
    QToolButton* down = makeIconButton("down", tr("Move clip down"), [this, chosen] { moveChosen(chosen() + 1); });
    QToolButton* more = makeIconButton("more", tr("More for this clip"), {});

    auto* menu = new QMenu(more);
    menu->addAction(tr("Open in audio editor"), this, [this] {
        if (workspace_.selection.clip()) openInAudioEditor(this, chosenFile());
    });
    menu->addAction(tr("Show in folder"), this, [this] {
        if (workspace_.selection.clip()) showFolder(this, QFileInfo(chosenFile()).path());
    });
    menu->addAction(tr("Choose audio editor…"), this, [this] { chooseAudioEditor(this); });
    more->setMenu(menu);
    more->setPopupMode(QToolButton::InstantPopup);
    list_->addActions(menu->actions());
    needingClip_ = {play, remove, up, down, more};

    auto* row = new QHBoxLayout;
    row->setSpacing(2);
    for (QToolButton* button : {play, add, record, remove, up, down}) row->addWidget(button);
    row->addStretch();
    row->addWidget(more);
    return row;
}

void ClipEditor::addClipFields() {
    form_->setObjectName("clipFields");
    for (const Field<Clip>& field : fieldsOf<Clip>()) {
        const auto read = [this, &field] {
            const Clip* clip = workspace_.selection.clip();
            return clip ? field.get(*clip) : field.defaultValue;
        };
        form_->addField(field, read,
                        [this, &field](const Entry& entry, Gesture gesture) { enter(field, entry, gesture); });
    }
}

void ClipEditor::enter(const Field<Clip>& field, const Entry& entry, Gesture gesture) {
    const Selection& selection = workspace_.selection;
    if (!selection.clip()) return;
    std::optional<AudioInfo> file = chosenInfo();
    try {
        // The file's own loop must not be lost to an edit that comes before its waveform.
        if (markerOfSetting(field.key) && !file) file = AudioFile(pathFromQt(chosenFile())).info();
    } catch (const AudioFileError&) {
        file.reset();
    }
    const auto changeCue = [&](Cue& cue) {
        enterClipField(cue, *findPart(workspace_.document.catalogBefore(gesture), place()), selection.clipIndex(), file,
                       field, entry, gesture == Gesture::None);
    };
    editClips(workspace_.document, place(), tr("Set clip %1").arg(field.label), changeCue, gesture);
}

void ClipEditor::showList(const Cue& cue) {
    const std::vector<Clip>& clips = cue.clips;
    constexpr int mostRows = 6;
    const QSignalBlocker quiet(list_);
    QStringList files;
    for (const Clip& clip : clips) files += toQt(clip.file);
    if (std::exchange(shownFiles_, files) != files) {
        list_->clear();
        for (const QString& file : files) {
            auto* item = new QListWidgetItem(QFileInfo(file).fileName(), list_);
            item->setSizeHint({0, rowHeight});
        }
    }
    const std::vector<double> odds = clipOdds(cue);
    const bool hasChoice = clips.size() > 1 && cue.mode != ClipMode::Join;
    for (int row = 0; row < list_->count(); ++row) {
        const QString share = hasChoice ? QString::number(100 * odds[row], 'f', 1) + '%' : QString();
        const QString why = usesWeights(cue) && avoidsRepeats(cue)
                                ? tr(" Never playing one twice running evens out the weights.")
                                : QString();
        list_->item(row)->setData(oddsRole, share);
        list_->item(row)->setData(Qt::AccessibleDescriptionRole,
                                  files[row] +
                                      (hasChoice ? tr("\nHeard in %1 of plays.").arg(share) + why : QString()));
    }
    for (const Field<Clip>& field : fieldsOf<Clip>()) form_->showField(field.key, applies(field, cue));
    list_->setFixedHeight(rowHeight * (clips.empty() ? 2 : std::min(list_->count(), mostRows)));
    list_->setCurrentRow(static_cast<int>(workspace_.selection.clipIndex()));
    for (QWidget* button : needingClip_) button->setEnabled(!clips.empty());
    form_->setVisible(!clips.empty());
    form_->refresh();
    showFileFacts();
}

std::optional<AudioInfo> ClipEditor::chosenInfo() const {
    const PeaksPtr peaks = workspace_.selection.clip() ? workspace_.peaks.outline(pathFromQt(chosenFile())) : nullptr;
    return peaks && peaks->error().empty() && peaks->info().frames > 0 ? std::optional(peaks->info()) : std::nullopt;
}

void ClipEditor::showFileFacts() {
    const Selection& selection = workspace_.selection;
    const std::optional<AudioInfo> file = chosenInfo();
    std::optional<MarkerPlaces> places;
    if (file) places.emplace(*selection.part(), *selection.clip(), *file);
    for (NumberField* field : form_->findChildren<NumberField*>()) {
        const std::optional<Marker> marker = markerOfSetting(field->objectName().toStdString());
        field->setFrameRate(file ? file->rateHz : 0);
        field->showValueInEffect(places && marker ? std::optional(static_cast<double>((*places)[*marker]))
                                                  : std::nullopt);
    }
}

bool ClipEditor::eventFilter(QObject* /*watched*/, QEvent* event) {
    switch (event->type()) {
    case QEvent::ShortcutOverride:
    case QEvent::KeyPress:
        if (static_cast<QKeyEvent*>(event)->key() != Qt::Key_Delete) return false;
        if (event->type() == QEvent::KeyPress) removeChosen();
        event->accept();
        return true;
    case QEvent::DragEnter:
    case QEvent::DragMove:
    case QEvent::Drop: event->setAccepted(takeDrop(*static_cast<QDropEvent*>(event))); return true;
    default: return false;
    }
}

bool ClipEditor::takeDrop(QDropEvent& event) {
    const bool isOwnClip = event.mimeData()->hasFormat(list_->model()->mimeTypes().front());
    const QStringList files = draggedFiles(event.mimeData());
    const std::optional<CueId> cue = workspace_.selection.currentCue();
    if (!cue || (!isOwnClip && files.isEmpty())) return false;
    // After a move, the list would remove the dragged row itself.
    event.setDropAction(Qt::CopyAction);
    if (event.type() != QEvent::Drop) return true;
    if (isOwnClip) {
        const QModelIndex onto = list_->indexAt(event.position().toPoint());
        moveChosen(onto.isValid() ? onto.row() : list_->count() - 1);
    } else {
        afterDrop(this, [this, cue, files] { addClipsTo(this, workspace_, *cue, files); });
    }
    return true;
}

void ClipEditor::playChosen() {
    const Selection& selection = workspace_.selection;
    if (!selection.clip()) return;
    workspace_.audition.stopAuditions();
    workspace_.audition.preview(
        {.cue = *selection.currentCue(), .clip = selection.clipIndex(), .part = selection.partPath()});
}

void ClipEditor::removeChosen() {
    const Selection& selection = workspace_.selection;
    if (!selection.clip()) return;
    editClips(workspace_.document, place(), tr("Remove clip"), [&](Cue& cue) {
        if (selection.clipIndex() < cue.clips.size())
            cue.clips.erase(cue.clips.begin() + static_cast<std::ptrdiff_t>(selection.clipIndex()));
    });
}

void ClipEditor::moveChosen(int row) {
    Selection& selection = workspace_.selection;
    if (!selection.clip() || row < 0 || row >= list_->count()) return;
    const auto move = [&](Cue& cue) {
        if (selection.clipIndex() >= cue.clips.size()) return;
        cue.clips.erase(cue.clips.begin() + static_cast<std::ptrdiff_t>(selection.clipIndex()));
        cue.clips.insert(cue.clips.begin() + row, *selection.clip());
    };
    if (editClips(workspace_.document, place(), tr("Move clip"), move)) selection.selectClip(row);
}

QString ClipEditor::chosenFile() const {
    return pathToQt(storedPath(workspace_.document.resolve(workspace_.selection.clip()->file)));
}

} // namespace cuestack
