#include "ui/cues/match_dialog.h"

#include "models/base/qt_text.h"
#include "ui/cues/match_preview.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/dialog_parts.h"
#include "ui/widgets/number_field.h"

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QGridLayout>
#include <QHeaderView>
#include <QPushButton>
#include <QSettings>
#include <QTreeView>

namespace cuestack {
namespace {

struct RuleNumber {
    FieldInfo info;
    double MatchRule::*member;

    QString settingsKey() const { return QString("matchLoudness/") + info.key; }
};

const std::array<RuleNumber, 3>& ruleNumbers() {
    static const std::array<RuleNumber, 3> numbers{{
        {{.key = "target_lufs",
          .label = "Target LUFS",
          .help = "The loudness to reach, with cuts, fades and gains, before any bus.",
          .min = -60,
          .max = 0,
          .defaultValue = MatchRule().targetLufs,
          .dragSpan = 20},
         &MatchRule::targetLufs},
        {{.key = "ceiling_db",
          .label = "True-peak ceiling",
          .help = "No sound is left peaking above this, even if it then stays under the target.",
          .unit = Unit::Decibels,
          .min = -24,
          .max = 6,
          .defaultValue = MatchRule().ceilingDb},
         &MatchRule::ceilingDb},
        {{.key = "highest_gain_db",
          .label = "Highest gain",
          .help = "No gain is raised above this, so that a faint take does not become loud noise.",
          .unit = Unit::Decibels,
          .max = maxGainDb,
          .defaultValue = MatchRule().highestGainDb},
         &MatchRule::highestGainDb},
    }};
    return numbers;
}

class MatchDialog final : public QDialog {
public:
    MatchDialog(QWidget* parent, Workspace& workspace)
        : QDialog(parent), workspace_(workspace), cues_(workspace.selection.cues()), preview_(workspace.document) {
        setWindowTitle(tr("Match the loudness of %1").arg(counted(std::ssize(cues_), tr("cue"), tr("cues"))));
        auto* list = new QTreeView;
        describeControl(list, tr("Preview"), tr("The level of each cue or take, now and after matching."));
        showAsPreview(list, &preview_);
        list->header()->setDefaultSectionSize(92);
        list->setColumnWidth(MatchPreview::NameColumn, 190);
        QDialogButtonBox* buttons = makeDialogButtons(this, tr("Match"), tr("Sets these gains, as one undo step."));
        match_ = buttons->button(QDialogButtonBox::Ok);
        layOutBatchDialog(this, makeRuleFields(), list, status_, buttons);

        connect(&workspace.audio, &AudioMonitor::changed, this, &MatchDialog::refresh);
        refresh();
        resize(800, 500);
    }

    const Matches& matches() const { return preview_.matches(); }

    void accept() override {
        if (!match_->isEnabled()) return;
        for (const RuleNumber& number : ruleNumbers()) QSettings().setValue(number.settingsKey(), rule_.*number.member);
        QDialog::accept();
    }

private:
    QLayout* makeRuleFields() {
        auto* grid = new QGridLayout;
        auto* scope = new QComboBox;
        scope->addItems({tr("Each cue to the target"), tr("Each take to the target"), tr("Takes to each other")});
        describeControl(scope, tr("What to match"),
                        tr("A cue is matched by its own gain, and a take by its clip's. Takes that are matched to each "
                           "other go to the middle one of their cue."));
        connect(scope, &QComboBox::currentIndexChanged, this, [this](int index) {
            rule_.scope = static_cast<MatchRule::Scope>(index);
            refresh();
        });
        grid->addWidget(makeLabel(tr("What to match"), "dim"), 0, 0);
        grid->addWidget(scope, 1, 0);
        for (const RuleNumber& number : ruleNumbers()) {
            const int column = grid->columnCount();
            grid->addWidget(makeLabel(number.info.label, "dim"), 0, column);
            grid->addWidget(makeField(number), 1, column);
        }
        return grid;
    }

    NumberField* makeField(const RuleNumber& number) {
        double& value = rule_.*number.member;
        bool isNumber = false;
        if (const double kept = QSettings().value(number.settingsKey()).toDouble(&isNumber);
            isNumber && kept >= number.info.min && kept <= number.info.max)
            value = kept;
        auto* field = new NumberField(number.info);
        field->showValue(value);
        if (number.member == &MatchRule::targetLufs) target_ = field;
        const auto refuse = [this](const QString& why) { showStatus(status_, why, "error"); };
        connect(field, &NumberField::refused, this, refuse);
        connect(field, &NumberField::entered, this, [this, field, refuse, &number, &value](const Entry& entry) {
            try {
                value = std::get<double>(applied(number.info, entry, value));
                field->showValue(value);
                refresh();
            } catch (const EditRefused& refusal) {
                refuse(refusal.what());
            }
        });
        return field;
    }

    void refresh() {
        target_->setEnabled(rule_.scope != MatchRule::Scope::TakesToEachOther);
        preview_.setMatches(planMatches(workspace_.catalog(), workspace_.audio.report(), cues_, rule_));
        const auto waits = [](const Match& match) { return match.outcome == Match::Outcome::Unmeasured; };
        match_->setEnabled(std::ranges::none_of(matches(), waits));
        showStatus(status_, tr("Preview: %1.").arg(summaryOf(matches())));
    }

    Workspace& workspace_;
    std::vector<CueId> cues_;
    MatchRule rule_;
    MatchPreview preview_;
    NumberField* target_ = nullptr;
    QLabel* status_ = makeStatusLabel();
    QPushButton* match_ = nullptr;
};

} // namespace

QString matchLoudness(QWidget* parent, Workspace& workspace) {
    if (workspace.selection.cues().empty()) return {};
    workspace.audio.favour(workspace.selection.cues());
    MatchDialog dialog(parent, workspace);
    const bool isAccepted = dialog.exec() == QDialog::Accepted;
    workspace.audio.favour({});
    // A copy, since the dialog follows the edit.
    const Matches matches(dialog.matches().begin(), dialog.matches().end());
    if (!isAccepted || !applyMatches(workspace.document, matches)) return {};
    return QObject::tr("Loudness: %1").arg(summaryOf(matches));
}

} // namespace cuestack
