#include "models/scenarios/replay/setback_words.h"

#include "engine/base/text.h"
#include "models/base/qt_text.h"
#include "models/scenarios/replay/decision_words.h"
#include "models/scenarios/replay/holders.h"

#include <QCoreApplication>

namespace cuestack {
namespace {

class Sentence {
    Q_DECLARE_TR_FUNCTIONS(Sentence)

public:
    Sentence(const Decision& logged, const PlayLog& log, const Catalog& catalog, LoggedSounds& sounds)
        : decision_(logged), log_(log), catalog_(catalog), sounds_(sounds), holders_(holdersOf(logged, log)) {}

    QString cause() const {
        const Reason reason = reasonBehind(decision_, log_);
        const QString behind = causeFor(reason);
        return decision_.reason == Reason::Expired && reason != Reason::Expired
                   ? tr("it had waited as long as its deadline or its stack allows, while %1").arg(behind)
                   : behind;
    }

private:
    QString causeFor(Reason reason) const {
        const QString stack = toQt(decision_.stack);
        if (const QString byParameter = causeByParameter(decision_); !byParameter.isEmpty()) return byParameter;
        switch (reason) {
        case Reason::Chance:
            if (const SoundNode* node = sounds_.nodeOf(decision_); node && node->settings.chancePercent < 100)
                return tr("its chance of %1% did not come up").arg(toQt(numberText(node->settings.chancePercent)));
            break;
        case Reason::StackFull:
            return full(tr("the stack %1 was at its limit of %2").arg(stack, places())) + whyNoVictim();
        case Reason::CueLimit: return full(tr("the cue was at its own limit of %1").arg(places()));
        case Reason::OwnerLimit: return full(tr("the cue was at its limit of %1 for this owner").arg(places()));
        case Reason::NoVoice: return full(tr("every voice was busy"));
        case Reason::LogicalFull: return full(tr("the engine held as many plays as it may"));
        case Reason::NotLoudest: return tr("louder emitters held the places of the stack %1").arg(stack) + heldList();
        case Reason::CutIn: return tr("%1 was more important, and cut in").arg(thief());
        case Reason::Turn:
            if (holders_.empty()) break;
            return tr("%1, which is not async, held the stack %2").arg(playsText(holders_), stack);
        case Reason::Cooldown:
            if (holders_.empty()) break;
            return tr("%1 had played %2, within the cue's cooldown").arg(playsText(holders_), howLongBefore());
        case Reason::Merged: return merged();
        case Reason::NoOutput:
            if (decision_.event != Event::Drop || decision_.reason != reason) break;
            return tr("too many sounds were waiting when the output came back");
        case Reason::UnknownName: return unknownName();
        case Reason::Unreadable: return tr("its file, %1, is missing or cannot be decoded").arg(toQt(decision_.file));
        default: break;
        }
        QString general = explanationOf(reason);
        general.chop(1);
        return general.left(1).toLower() + general.mid(1) + nearest();
    }

    QString thief() const {
        const auto by = std::ranges::find(log_.decisions(), decision_.by, &Decision::play);
        return by == log_.decisions().end() ? tr("another play") : playsText({&*by});
    }

    QString heldList() const { return holders_.empty() ? QString() : ": " + playsText(holders_); }

    /// By the log, since the project's own number may have been edited since.
    QString places() const { return QString::number(holders_.size() + (decision_.by != 0 ? 1 : 0)); }

    QString full(const QString& opening) const {
        const bool wasRobbed = decision_.by != 0;
        if (!wasRobbed) return holders_.empty() ? opening : tr("%1, held by %2").arg(opening, playsText(holders_));
        return tr("%1 and %2 took its place").arg(opening, thief()) +
               (holders_.empty() ? QString() : tr(", beside %1").arg(playsText(holders_)));
    }

    QString whyNoVictim() const {
        const std::optional<StackId> stack = catalog_.find<Stack>(decision_.stack);
        const bool wouldSteal = stack && catalog_.stacks[*stack].whenFull == WhenFull::StealLowest;
        return wouldSteal && decision_.event == Event::Drop && !holders_.empty() ? tr(", and none was less important")
                                                                                 : QString();
    }

    QString howLongBefore() const {
        const double ms = 1000.0 * static_cast<double>(decision_.frame - holders_.front()->frame) / outputRateHz;
        return ms == 0 ? tr("on the same frame") : tr("%1 ms before").arg(toQt(numberText(std::round(ms * 10) / 10)));
    }

    QString merged() const {
        const std::optional<StackId> id = catalog_.find<Stack>(decision_.stack);
        const QString stack = toQt(decision_.stack);
        // The clip may have come in with another cue, or have been swapped for a stand-in as it started.
        if (!id || holders_.empty() ||
            decision_.frame - holders_.front()->frame >= framesFromMs(catalog_.stacks[*id].mergeMs))
            return tr("the stack %1 had admitted the same clip within its merge time").arg(stack);
        return tr("the stack %1 had admitted the same clip %2, as %3, which is within its merge time")
            .arg(stack, howLongBefore(), playsText(holders_));
    }

    QString unknownName() const {
        if (decision_.event == Event::Ignored && !decision_.emitter.empty())
            return tr("no emitter named %1 was on").arg(toQt(decision_.emitter)) + nearest();
        std::optional<BankId> closed;
        catalog_.cues.forEach([&](CueId, const Cue& cue) {
            if (sameName(cue.name, decision_.cue)) closed = cue.bank;
        });
        if (closed) return tr("its bank, %1, was closed").arg(toQt(catalog_.banks[*closed].name));
        return tr("no open bank has this cue and no file has this path") + nearest();
    }

    QString nearest() const {
        const std::string& name = decision_.origin.nearest;
        return name.empty() ? QString() : tr("; the nearest name is %1").arg(toQt(name));
    }

    const Decision& decision_;
    const PlayLog& log_;
    const Catalog& catalog_;
    LoggedSounds& sounds_;
    std::vector<const Decision*> holders_;
};

} // namespace

QString causeText(const Decision& logged, const PlayLog& log, const Catalog& catalog, LoggedSounds& sounds) {
    return Sentence(logged, log, catalog, sounds).cause();
}

} // namespace cuestack
