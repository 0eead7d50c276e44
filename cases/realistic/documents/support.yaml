documents:
  - name: heater-collection
    format: mail
    title: "Collection of the heater, consignment VP-20817"
    domain: verrow-parcels.example
    parts:
      - by: Celine Aubert
        paragraphs:
          - >-
            Dear ${owner},
          - >-
            I am sorry to say that Tuesday's collection for ${record} did not happen. Our driver
            reached the building at 11:20 and found an entry panel with flat numbers only, while
            his sheet gave just a surname. He rang the mobile number, got voicemail, waited the
            few minutes his round allows and left a card with a neighbour who was on her way out.
            The customer then phoned us at noon, understandably cross, having been at home all
            morning.
          - >-
            The flat number was on your booking. It was in the second address line, and our
            handheld units cut that line off when the street name is long. The mistake is ours, so
            the 14 EUR wasted journey fee that the system added by itself has been taken off
            again. You may still see both entries on the month's statement, one cancelling the
            other.
          - >-
            We can go back for the ${record} parcel on Thursday morning or on Friday after two.
            The customer told my colleague that the original carton went out with the recycling
            months ago, so could you tell me roughly how tall the heater is? The driver can bring
            a box and some padding if he knows which size to load.
          - >-
            Kind regards, Celine Aubert, collections desk
      - by: Marek Sobol
        paragraphs:
          - >-
            Hello ${owner},
          - >-
            Celine passed me your measurements, and the heater was picked up this morning at
            09:10. It was unplugged, cold and waiting in the hall. The driver packed it in front
            of the customer, with the cable coiled separately so that the plug cannot knock
            against the grille, and took four photographs before taping the lid. The label shows
            ${record} and our consignment number VP-20817.
          - >-
            His notes mention a scuff on the left side and one foot that is looser than the other,
            both there before packing. The customer also handed over the remote control in a
            sandwich bag. It is taped inside the top flap, where it could easily be thrown away
            with the box, so a word to whoever unpacks it would be kind.
          - >-
            We are fussy about photographs because of a job last winter, when we moved 120
            returned radiators for a chain of shops and nineteen arrived with dents. Nobody could
            say whether they had left that way. The argument ran until Easter and we ended up
            splitting a bill of 1,700 EUR down the middle, which pleased no one. A picture on the
            doorstep takes the driver less than a minute.
          - >-
            Regards, Marek, Eastfield depot
      - by: Celine Aubert
        paragraphs:
          - >-
            Dear ${owner},
          - >-
            The ${record} parcel was signed for at the workshop's goods door at 08:25 today, a day
            later than I had hoped. The overnight trailer was held up by fog and missed the
            morning sort. The carton arrived dry and square, according to the delivery scan, and
            the signature can be seen at track.verrow-parcels.example for the next three months.
          - >-
            The charge comes to 18 EUR for carriage and 4 EUR for the box, and will appear on the
            ordinary monthly statement, which we run on the last working day. I have not booked a
            journey back for ${record}, since I gather nobody knows yet whether the same heater
            will be going home. We are holding no slot, but there is plenty of room on that round
            most weekdays.
          - >-
            I rang the customer myself to say that the heater had arrived, as I felt we owed a
            call after Tuesday. The conversation was friendly, and the only question was how long
            the workshop would take, which I said I had no way of knowing. I did learn that the
            entry panel has been confusing couriers since it was replaced in the summer, and that
            the side door by the bicycle shed has a bell that works. I have added the side door to
            the driver notes for ${record}, where it should come up if we are ever sent there
            again.
          - >-
            Our software people tell me that the chopped address line will be fixed in the next
            update to the handhelds. In the meantime I read through the next day's collections
            each afternoon and write the flat numbers on the drivers' sheets in pen, which is not
            modern but has worked so far.
          - >-
            With thanks for your patience, Celine
  - name: bench-inspection
    format: ticket
    title: "Bench inspection of returned fan heater, job AB-5107"
    domain: ashcombe-bench.example
    parts:
      - by: Ruairi Tennant
        paragraphs:
          - >-
            Booked in one upright ceramic fan heater under your reference ${record}, serial number
            CH2-118204, with remote control and no manual. The complaint on the slip reads: runs
            for about ten minutes, clicks off, comes back by itself, rattles on the low speed. The
            case screws show no sign of having been turned, and the plug is the original moulded
            one.
          - >-
            The outside is in fair condition for a heater with a season's use behind it. The rear
            intake has a grey felt of dust and what I take to be cat hair across its lower half. I
            have photographed it and left it in place, because cleaning before the first run would
            only tell us how a different heater behaves. Insulation and cable continuity both
            measured normal.
          - >-
            ${owner}, do you know whether the customer stood the heater on carpet or on a hard
            floor? The slip does not say, and the intake on the upright model sits low enough for
            a deep rug to make a difference. There is no need to ring specially if it is not
            already in the notes for ${record}.
      - by: Halina Brzoza
        paragraphs:
          - >-
            Fault reproduced. On full power the heater drew 1,960 watts and cut out after twelve
            minutes, then restarted six minutes later with nobody touching it. With the intake
            cleaned it lasted 21 minutes and cut out again, so the dust is only part of the story.
            The fan turns at about 1,100 revolutions a minute where our reference unit manages
            1,600, and it stops almost at once when the power is removed.
          - >-
            With the back off, the cause of the ${record} fault is plain enough. The rear motor
            bearing is dry and has worn slightly oval, which lets the impeller brush its housing
            at low speed and accounts for the rattle. Too little air passes over the element, and
            the protective cut-out opens as it was designed to. The element, wiring and switch
            terminals are clean and bright.
          - >-
            We saw a run of similar motors two years ago in a batch of bathroom heaters, 27 units
            in all. We tried oiling the first few to save the client money, and five of the six
            were back on the shelf by February with the same noise. The rest had new motors and we
            never saw them again. I still keep one of the old bearings in a jar to show
            apprentices.
          - >-
            The removed motor is bagged, labelled ${record} and sitting on shelf C4 with the
            photographs' file numbers written on the bag. I write up my jobs at the end of the
            day, so the full sheet with the meter readings will be on the job by tomorrow morning.
      - by: Ruairi Tennant
        paragraphs:
          - >-
            Estimate AB-5107-E for ${record} is 24 EUR for a motor, 3 EUR for a new intake mesh
            and 28 EUR for labour, before tax. The inspection is already covered by the booking.
            Our parts shelf has two motors of the right type, so the work could be done in a day,
            followed by an afternoon running on the test rack before we box it up.
          - >-
            For the customer's benefit, in ordinary words: the fan had become stiff, so the heater
            kept switching itself off to protect itself. The fluff at the back made it happen
            sooner but did not cause it, and we found nothing to suggest the heater was dropped or
            misused. People often ask whether they did something wrong, and here the answer is no.
          - >-
            The remote for ${record} works, incidentally. Its battery was nearly flat and Halina
            put in a fresh one from the drawer.
          - >-
            We are shut on Friday for the annual calibration of the meters, and the phone will go
            to the machine. Comments left here or at desk@ashcombe-bench.example will be read
            first thing on Monday. Please mention the job number, as we have three heaters of the
            same colour in at present.
  - name: heater-case-notes
    format: page
    title: "Case notes from the shop that sold the heater"
    domain: dunmarrow-home.example
    parts:
      - heading: The sale
        paragraphs:
          - >-
            We put these notes together after ${owner} asked what the shop knows about the heater
            in ${record}. It was sold at our Mill Street branch on 19 October, on till receipt
            DH-4-22618, together with a draught excluder and a pack of light bulbs. The customer
            paid by card and took it away the same day. It was a sealed carton from the stockroom
            and had never been on display.
          - >-
            The carton came from a delivery of 144 heaters received in the second week of
            September, lot number L2409. Our goods-in book records the pallets as dry and properly
            wrapped. We scan the lot when it arrives but do not record serial numbers at the till,
            so the link between one heater and one lot rests on the fact that we had no older
            stock left by October.
          - >-
            The customer's own receipt has faded to almost nothing, as till paper does when it
            lives in a kitchen drawer. We found the sale from the date and the amount, and have
            reprinted it. The reprint says DUPLICATE across the top and shows the day it was
            printed at the foot, which has been mistaken for the purchase date before now.
      - heading: Visits to the counter
        paragraphs:
          - >-
            The customer first came in on a Saturday in January, without the heater, and spoke to
            Noor on the service counter. Her entry in the day book says that it was switching
            itself off in the evenings and had begun to tick. She wondered about the built-in
            timer, which is easy to set by accident from the remote, and showed the customer how
            to clear it on the display model.
          - >-
            A second visit followed nine days later, and this time the customer had a video.
            Alban, the assistant manager, watched it and agreed that the timer light was off and
            the noise was not normal. He wrote out the helpline number, and the call that opened
            ${record} seems to have been made from our car park. He regrets not offering to take
            the heater in there and then.
          - >-
            The shop's records of ${record} are thinner than we would like for the weeks between
            the two visits. The customer recalls telephoning once and being promised a call back,
            and we have no reason to doubt it, but the branch was changing over to a new phone
            system and messages were being kept on sticky notes. Alban has asked everyone who
            worked that week and been through the drawer under the counter without finding
            anything. We have apologised in person, and would not want the gap read as a sign that
            the trouble had gone away.
          - >-
            Both colleagues remember the customer as patient and mainly concerned about a cold
            back room used for working from home. We lent an oil-filled radiator from the staff
            room on the second visit, loan slip 0217. There is no hurry for its return while
            ${record} is open, although the staff have started to mention it.
      - heading: Other heaters from the same delivery
        paragraphs:
          - >-
            Of the 144 heaters in the lot, 131 have been sold and six have come back. Two were
            unwanted presents, one had a cracked foot out of the box, one had a dead remote, and
            two were described as noisy. The noisy ones went into the ordinary returns cage in
            December without being tested, so we cannot say whether they had anything in common
            with ${record}.
          - >-
            Six returns is about what we expect for a small electrical line. By way of comparison,
            a kettle we carried three summers ago came back at a rate of one in seven because of a
            lid hinge, and we knew within a fortnight, simply from the pile behind the counter.
            Nothing of the sort has built up with the heaters at either branch.
          - >-
            Our buyer goes through the returns book every Monday and would be glad to hear what
            the fault turns out to be. A line to service@dunmarrow-home.example would do. The
            thirteen unsold heaters are on the top rack at Mill Street, and she is content to
            leave them there until the spring stocktake.
  - name: heater-service-pack
    format: readme
    title: "Service pack notes for the CH2 upright fan heater"
    domain: pellworth-technical.example
    parts:
      - heading: What the pack contains
        paragraphs:
          - >-
            We write and maintain service literature for several importers of small appliances,
            and have assembled the CH2 pack at the request of ${owner} for case ${record}. It
            holds the exploded drawing, the wiring diagram, a parts list, both editions of the
            owner's booklet and a folder of short sound recordings. The notes you are reading are
            the informal part, where our writers put whatever they learned that did not fit on a
            drawing.
          - >-
            The drawings are meant for a repairer with the heater on a bench. The owner's booklet
            is the only item written for the public, and its page numbers differ between editions,
            which has caused some baffling telephone conversations. The first edition has a
            photograph of a sofa on the cover and runs to 16 pages. The second has a line drawing
            and runs to 24, mostly because of added languages.
          - >-
            Pack reference PT-CH2-07 was built on the day the ${record} request reached us. File
            names begin with the sheet number, so that they sort in the order of the parts list.
            The wiring diagram is drawn for A3 paper; it can be read on A4, but the wire colours
            are given as two-letter codes in small type and tend to close up on an office printer.
      - heading: Telling the versions apart
        paragraphs:
          - >-
            Three versions of the CH2 have been sold under the same name and in nearly the same
            carton. The first has a rotary dial and no remote. The second has touch buttons and a
            red display. The third looks like the second but has a white display and a rear mesh
            that slides out for cleaning. Asking what colour the numbers are is by far the
            quickest way to find out which one somebody owns.
          - >-
            From the description we were given, the heater in ${record} is the second version. We
            have not seen the unit or its rating label, so there is some room for doubt: a few
            thousand heaters made during the changeover have the red display in the newer case. A
            photograph of the back would settle the matter, if one happens to be on file already.
          - >-
            The rating label is underneath, between the feet, printed in grey on silver. Owners
            often read out the long number under the bar code, which identifies only the product
            and is the same on every heater. The serial number is the shorter one beginning CH2.
            The figure eight and the letter B are nearly identical in the typeface used, but
            serial numbers contain no letters after the hyphen.
          - >-
            Colour makes no difference to the insides. The white, graphite and short-lived sage
            green models share every working part, although the parts list gives each its own case
            mouldings. Sage green panels ran out last year, and at least one repaired heater has
            gone home with a white back, by agreement with an owner who said it faced the wall
            anyway.
      - heading: How the heater works
        paragraphs:
          - >-
            A small motor turns a tall drum-shaped impeller, which draws room air through the rear
            mesh and pushes it across a ceramic element and out of the front grille. The element
            has two sections, giving roughly 1,200 watts on the low setting and 2,000 on the high.
            A second, much smaller motor in the base swings the body from side to side, and is the
            only part that can be heard when the heater is in good health and the room is quiet.
          - >-
            Three different things can switch the heat off without anyone asking, and the symptom
            reported in ${record} could at first hearing be any of them. The room thermostat stops
            it when the air is warm enough, and the display stays lit. The timer stops it on the
            hour, with a beep. The protective cut-out stops it when too little air is moving, and
            the display goes dark until the heater has cooled.
          - >-
            The fan keeps running for about half a minute after the off button is pressed, to
            carry away the heat left in the element. It is entirely normal and is mentioned on
            page 9 of the booklet, where nobody finds it. One importer told us that a heater which
            would not turn off was the second commonest complaint of its first winter, and that
            the calls fell by three quarters once a sticker was put on the top.
          - >-
            The room temperature on the display comes from a sensor just inside the rear mesh, a
            hand's width above the floor, where the air is coldest. It commonly reads two or three
            degrees lower than a thermometer on the desk, and owners conclude that the thermostat
            is broken. The opposite happens when the heater is backed into a corner and breathes
            its own warm air: it decides that the room is comfortable and stops while its owner is
            still wearing a coat. If the file for ${record} includes a picture of the room, it is
            worth a glance to see where the heater stood.
          - >-
            A switch in the base cuts the power if the heater is knocked over. It is a simple
            plunger that the floor holds in, and on a thick rug or across a gap in old boards it
            may sit right at the edge of its travel. The result is a heater that goes off whenever
            someone walks past, which owners have variously blamed on the wiring, the dog and the
            neighbours.
      - heading: Noises and the recordings
        paragraphs:
          - >-
            People describe sounds in very different words, so we recorded eight heaters with
            known faults and one healthy one. Each clip lasts about twenty seconds and was made a
            metre from the grille in our stationery cupboard, the quietest room we have. The notes
            for ${record} use both rattle and tick, and clips 3 and 5 are the two that listeners
            most often describe in those terms.
          - >-
            Clip 3 is a worn fan bearing. The sound is a dry, uneven chatter, worst on the low
            speed and in the first minutes from cold, and it carries on when the swing is turned
            off. Clip 5 is a chipped tooth in the swing gear, which gives one neat click at the
            same point in every sweep and stops as soon as the body stands still. The gear is a
            nuisance only and has no effect on the heating.
          - >-
            Clip 7 is a foreign object, in our case a cable tie. Repairers have written to tell us
            of hair grips, a guitar pick, dry pasta and, on one occasion, eleven small coins
            posted through the grille by a toddler over the course of a winter. The family had
            reported that the heater was getting louder and were pleased to receive the money back
            in an envelope.
          - >-
            If the customer in ${record} has made a video, the soundtrack may be less helpful than
            it seems. Phones treat steady fan noise as background and suppress it, while making
            any click much sharper than it is in the room. We once spent most of a morning on an
            alarming knock that proved to be a wall clock just out of the picture.
      - heading: Parts and bench times
        paragraphs:
          - >-
            The parts list has 28 lines, of which repairers regularly order four: the fan motor,
            PT-1104; the rear mesh, PT-1117; the foot, PT-1122; and the remote control, PT-1126.
            We neither stock nor sell parts, and the prices shown are the importer's list prices
            from last January. They are included to give ${owner} a sense of proportion and may
            have moved since.
          - >-
            The fan motor changed between the second and third versions. The later one has a ball
            bearing at the rear in place of a plain bronze sleeve, and fits the earlier case using
            the same three screws, but its lead is shorter and takes a different path round the
            housing. Sheet 4 shows both paths. A repair under ${record} could end up with either
            motor, depending on what the workshop has on its shelf.
          - >-
            Our own technician, Ines Valcourt, timed the common jobs on a heater she had never
            opened before. A motor took her 26 minutes, a swing gear 18 and a control board 14,
            not counting the electrical tests afterwards. Nearly a third of the motor time went on
            finding the last case screw, which is hidden under the round warning sticker near the
            handle and is now circled on the drawing.
          - >-
            The case is held by six screws and four moulded clips, and the clips become brittle
            with age. A workshop in the north told us that it broke at least one on each of its
            first ten heaters, until somebody discovered that an old plastic loyalty card, slid
            down the seam from the top, releases them all without a mark. We have since tried it
            on five cases and broken none. Sheet 2 now shows the clip positions with small arrows,
            and whoever opens the heater from ${record} may like to have the sheet to hand before
            starting.
          - >-
            The ceramic element is not offered separately. It comes riveted into its frame with
            the cut-out and the thermal fuse, as one assembly tested at the factory, and costs
            more than half as much as a whole heater. Workshops tell us they order perhaps one a
            year. Nothing in the summary of ${record} that we received points towards the element.
      - heading: What earlier winters showed
        paragraphs:
          - >-
            One importer shared its workshop totals with us when we revised the drawings. Out of
            about 18,000 heaters sold over two seasons, 412 came back. No fault was found in 150,
            the fan motor accounted for 118, broken feet and cases for 104, and the remainder were
            boards, remotes and gears. The figures cover all three versions together, so they say
            little about the odds for any single heater, including the one in ${record}.
          - >-
            Returns follow the weather with a lag of about a week. The first cold spell brings
            heaters that spent the summer uncovered in a loft or garage, and January brings those
            that have run all day since November. Motor wear was most common among people working
            from home, who may put more hours on a heater in one winter than the designers
            expected in four.
          - >-
            A helpline we worked with some years ago had a puzzling cluster of dead heaters, all
            in one town and all perfect on the bench. After the seventh, somebody thought to ask
            where they were plugged in. They belonged to residents of the same new block of flats,
            where one socket in each living room was wired to a wall switch intended for a lamp.
            The postage alone had come to over 300 EUR.
          - >-
            Running cost comes up in many fault calls, and may do in ${record}, because a heater
            that is misbehaving gets blamed for the electricity bill as well. At full power the
            CH2 uses two units of electricity an hour, and a stiff fan does not increase that. At
            28 cents a unit, a working day of eight hours comes to about four and a half euros if
            the thermostat never cuts in.
      - heading: Corrections and contact
        paragraphs:
          - >-
            Two errors are known in the current sheets. On the exploded drawing, the leader lines
            for items 12 and 13 are crossed, so the spring appears to be called a washer. In the
            second edition of the booklet, the remote's battery is shown upside down. Neither has
            any bearing on ${record}, and both will be put right when the sheets are next reissued
            in March.
          - >-
            The French and Spanish booklets were translated from the first edition and still show
            the rotary dial on their second page.
          - >-
            We revise each pack twice a year and keep the superseded sheets at
            archive.pellworth-technical.example, since old heaters outlive their paperwork. The
            revision letter is in the bottom right corner of each sheet. Ines reads the
            corrections mailbox on Wednesdays and is in the habit of replying to everyone,
            including the retired engineer who writes about our commas.
          - >-
            Preparing the pack for ${record} took an hour and a half and falls within the annual
            documentation subscription, so no separate bill will follow. If a file will not open,
            or a drawing disagrees with the heater in front of the repairer, please tell us at
            sheets@pellworth-technical.example and mention the sheet number. Most of what is right
            in these pages began as a complaint from a workshop.
