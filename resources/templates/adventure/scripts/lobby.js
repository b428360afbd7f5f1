// A guest comes in from the fog. Run dreamfactory.js first.

opentrackfile("house.sfx");
opentrackfile("lobby.sfx");
wavevolume(7);
themevol("hotel.trk", 86);
playtheme("hotel.trk");

openset("porch");
makecricket("cricket", 300, 400, 1000, 12, 10);
Sound.wait(2000);
singlesound("knock");
Sound.wait(1500);
closeset();
singlesound("door");
while (!sounddone()) Sound.wait(50);

// A line would replace the one before it, so each waits until slot 1 is done with the last.
for (const line of ["porter_1", "guest_1", "porter_2", "guest_2", "porter_3"]) {
    singlesound(line);
    while (currentsound(1) === line) Sound.wait(50);
}

playtheme("harbour.trk");
closetrackfile("harbour.trk"); // The theme plays on.
soundvol("bell", 140);
soundpan("bell", 40);
multiplesound("bell");
Sound.wait(1500);
multiplesound("bell"); // Starts again.
Sound.wait(4500);
halttheme();
