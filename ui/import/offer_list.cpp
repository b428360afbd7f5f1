#include "ui/import/offer_list.h"

#include "models/base/qt_text.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QLineEdit>

namespace cuestack {
namespace {

constexpr int offerLinesShown = 4;

/// What it is made of, cut short by the window's edge rather than widening it.
QLabel* makeLabelsNote(const PartOffer& offer) {
    constexpr qsizetype mostListed = 3;
    QStringList brief;
    QStringList full;
    for (const QStringList& labels : offer.labels) {
        const qsizetype more = labels.size() - mostListed;
        brief += more > 1
                     ? OfferList::tr("%1 and %2 more").arg(labels.first(mostListed).join(", "), QString::number(more))
                     : labels.join(", ");
        full += labels.join(", ");
    }
    QLabel* note = makeLabel(brief.join(QStringLiteral("  \u00D7  ")), "dim");
    note->setToolTip(plainToolTip(full.join('\n')));
    note->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    return note;
}

} // namespace

OfferList::OfferList(ProposalModel& model, QWidget* parent) : QScrollArea(parent), model_(model) {
    setAccessibleName(tr("Offers"));
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(&model, &ProposalModel::offersChanged, this, &OfferList::rebuild);
    connect(&model, &ProposalModel::modelReset, this, &OfferList::showTicks);
    rebuild();
}

void OfferList::rebuild() {
    ticks_.clear();
    auto* sheet = new QWidget;
    auto* lines = new QVBoxLayout(sheet);
    lines->setContentsMargins({});
    lines->setSpacing(2);
    // An update that brings nothing new leaves nothing to decide.
    for (std::size_t offer = 0; offer < model_.offers().size(); ++offer)
        if (!model_.offers()[offer].labels.front().isEmpty()) addLine(offer, lines);
    const auto count = std::ssize(ticks_);
    setWidget(sheet);
    setHidden(count == 0);
    // Half a line more shows that the list goes on.
    const int height = sheet->sizeHint().height();
    setFixedHeight(count > offerLinesShown
                       ? static_cast<int>(height * (offerLinesShown + 0.5) / static_cast<double>(count))
                       : height);
    showTicks();
}

void OfferList::addLine(std::size_t offer, QVBoxLayout* lines) {
    const PartOffer& shown = model_.offers()[offer];
    const CueLayout& layout = shown.whole.layout;
    const bool isSwitch = layout.mode == ClipMode::Switch;
    const QString name = shown.whole.name;
    const QString text = shown.isUpdate ? tr("Add to \"%1\", which %2").arg(name, describe(layout))
                         : isSwitch     ? tr("Make \"%1\" one cue that switches by").arg(name)
                                        : tr("Make \"%1\" one cue that %2").arg(name, describe(layout));
    auto* tick = ticks_[offer] = new QCheckBox(withoutMnemonic(text));
    describeControl(
        tick, tr("Offer of %1").arg(name),
        (isSwitch ? tr("On: one cue, which the game steers with labels.")
                  : tr("On: one cue, which plays the intro, holds the loop, and plays the end when it is stopped.")) +
            tr(" Off: %1.").arg(counted(std::ssize(shown.apart), tr("cue of its own"), tr("separate cues"))));
    connect(tick, &QCheckBox::clicked, this, [this, offer](bool isOn) { model_.setTaken(offer, isOn); });
    auto* line = new QHBoxLayout;
    line->setSpacing(6);
    line->addWidget(tick);
    for (qsizetype level = 0; !shown.isUpdate && level < layout.parameters.size(); ++level) {
        if (level > 0) line->addWidget(makeLabel(tr("then")));
        auto* parameter = new QLineEdit(layout.parameters[level]);
        describeControl(
            parameter, tr("Parameter %1 of %2").arg(QString::number(level + 1), name),
            tr("The parameter that the game sets to one of: %1.\nIt is made if the project has none of this name.")
                .arg(shown.labels[level].join(", ")));
        parameter->setFixedWidth(14 * fontMetrics().averageCharWidth());
        connect(parameter, &QLineEdit::textEdited, this,
                [this, offer, level](const QString& typed) { model_.nameParameter(offer, level, typed); });
        line->addWidget(parameter);
    }
    line->addWidget(makeLabelsNote(shown), 1);
    lines->addLayout(line);
}

void OfferList::showTicks() {
    for (const auto& [offer, tick] : ticks_) tick->setChecked(model_.isTaken(offer));
}

} // namespace cuestack
