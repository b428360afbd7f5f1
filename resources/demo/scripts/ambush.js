// Peace, an ambush and a victory. Run it in the editor's console, or with: cuestack-cli play PROJECT --script FILE

Sound.event("calm");
Sound.waitFor(Sound.playNotes("harp", "DAGA"));
Sound.waitFor(Sound.message("Riders are on the north road").play);

Sound.event("battle_began");
const order = Sound.say("Understood. Hold the bridge. Out.");
print(`${order.speaker}: ${order.text}`);
for (let blow = 0; blow < 24; ++blow) {
    Sound.wait(150 + 300 * Math.random());
    Sound.event("hit", { values: { weapon: blow % 3 ? "sword" : "bow", blocked: Math.random() < 0.3 } });
}
Sound.event("battle_won");
