documents:
  - name: upright-shortage-thread
    format: mail
    title: "Re: ${record} uprights, split delivery and the column in aisle D"
    domain: pellambystorage.example
    parts:
      - by: Denise Okoro
        paragraphs:
          - >-
            Hello ${owner},
          - >-
            The mill has short-shipped us on the tall uprights, so ${record} won't leave here in
            one piece. We have 22 of the 28 frames painted and banded, along with all the beams
            and decking. The other six are promised for the 19th and need two days in the powder
            line after they land. I can hold everything until the 23rd or send what's ready on
            Tuesday; the second lorry would be at our cost. Our yard loads in the order things
            were booked, so an answer by Thursday noon would get you the first drop of the day.
            After that you'd be behind a job on the coast and unlikely to see us before two.
          - >-
            Your floor plan (revision C, the one with the coffee ring scanned into it) shows a
            roof column in aisle D that isn't on the sketch we quoted from. Could somebody put a
            tape from the face of the column to the back wall and send me the figure in
            millimetres? A photo with the tape in it would be even better.
          - >-
            Kind regards, Denise Okoro, Sales Office, Pellamby Storage
      - by: Tomasz Wielgus
        paragraphs:
          - >-
            Morning both,
          - >-
            Speaking for the fitters, I'd take the Tuesday load. Aisles A to C of ${record} use 21
            frames between them, so we can build and anchor three full runs without touching the
            late ones. Your pickers get most of the space a week sooner, and I don't have to stand
            two men down and then borrow them back from a school job at half term.
          - >-
            We had a column in much the same spot at a seed merchant's last autumn. The drawing
            gave it as 200 mm square, but nobody had counted the concrete collar round the foot,
            which made it nearer 340. We found out with the run half built, lost an afternoon, and
            ended up cutting a bay down in the car park in the rain. Please measure at floor level
            as well as at chest height. If there's a downpipe or a cable tray strapped to yours,
            count it as part of the column, because the beam won't go through it either.
          - >-
            I always ring the site the afternoon before we come, usually about four. If there's a
            better person to call than the main desk, let me have a name, as last time I got
            through to the canteen.
          - >-
            Cheers, Tomasz (installation)
      - by: Denise Okoro
        paragraphs:
          - >-
            Hello again ${owner},
          - >-
            Thanks for the photographs. The drawing office has had a look and the fourth bay in
            aisle D needs to come down from 1,200 mm to 900 mm wide to clear the column. The
            narrower beams and decks are stock items, so there's no delay, and the goods total for
            ${record} drops by 114 EUR to 8,626 EUR before tax. Revised drawing PS-2217-D is
            attached; the changed bay is ringed in red.
          - >-
            Tuesday is now booked under dispatch note DN-60418: seven pallets, the longest a
            little over three metres. The fixings travel in two grey tubs strapped to pallet one.
            They look like somebody's leftovers and have been thrown out by tidy-minded customers
            before, so do warn whoever is on the dock. The six late frames will have their own
            note with the same number and a B on the end, so your goods-in book should show two
            entries when we're finished.
          - >-
            I'm off on Friday and Monday for my sister's wedding. Callum in the sales office has
            the file for ${record} and reads salesoffice@pellambystorage.example through the day.
            He knows about the six late frames and will chase the mill for me while I'm away.
          - >-
            One small thing for the aisle signs: you wrote A to D on the plan, but the location
            list your stock controller sent runs 1 to 4. We print on Thursday, and either is fine
            by us as long as it matches what the scanners expect.
          - >-
            Best wishes, Denise
  - name: bent-beams-ticket
    format: ticket
    title: "Case CS-20871: bent beams and missing clips on ${record}"
    domain: haddowracking.example
    parts:
      - by: Priya Raman
        paragraphs:
          - >-
            Opened after a call from ${owner} at 09:15. Pallet four of ${record} arrived with the
            wrap torn along one side and five orange beams bowed near the connector end. The
            customer has set them aside by the battery charger and taped them off. Nobody was hurt
            and none of the five has been fitted.
          - >-
            The count of locking clips is also out. Packing list PL-7718 says 240 and the
            warehouse team made it 200, in four sealed bags. I asked them to look inside the
            nested foot guards, where the small bags sometimes end up, and they had already
            thought of it. Decking, frames and floor anchors all agree with the list.
          - >-
            Six photos are attached to the case. The third is the useful one, as it shows the
            pallet label and a black scuff on the bottom beam in the same frame. The last is
            mostly a thumb.
      - by: Owen Treharne
        paragraphs:
          - >-
            Checked the loading bay camera for ${record}. Pallet four went onto the trailer square
            and fully wrapped at 14:10 on Monday, so the knock happened after it left us. From the
            height of the scuff I'd say a fork tine came in from the long side at the transfer
            depot. I've raised it with them under reference TD-11906, and the customer needn't
            wait on the outcome.
          - >-
            The clips are our own mistake. We went from bags of sixty to bags of fifty in the
            spring, and the pick sheet for the older beam profile still says four bags. I pulled
            last month's dispatches to see how far it goes: 17 orders used the old sheet, 11 were
            short, and only three of those customers had noticed. The sheet was corrected at
            lunchtime. I'm ringing the other eight myself this afternoon. Two of them have already
            built their shelving, and I'd like to know what they think is holding the beams in.
          - >-
            Please don't let anyone on site try to straighten the beams. They come back looking
            quite convincing after a few minutes with a mallet, but the weld at the connector may
            have cracked under the paint and you can't tell by eye.
      - by: Marit Solheim
        paragraphs:
          - >-
            Replacements for ${record} are picked: five beams, part BM-1200-OR, and two bags of
            clips, which leaves the customer with plenty over. They go on no-charge note NC-3304
            and should be there on Thursday morning. I've had them put in a timber sleeve, since a
            bundle so small tends to get used as a step in the back of the van. The sleeve is
            screwed shut, so whoever opens it will want a cross-head driver. It makes a decent box
            for the bowed ones afterwards.
          - >-
            ${owner}, could you read me the batch stamp from one of the bowed beams when you're
            next down there? It's pressed into the underside about a hand's width from the end,
            two letters and four digits. Our quality people log every scrapped part against its
            batch, and the photos are just too dark to make it out. A torch held low from one side
            usually brings it up through the paint.
          - >-
            On Fridays I go through my open cases and add a line to each even when nothing has
            moved, so you may get a notification that says very little. The case stays open until
            you've told us the new parts fit.
      - by: Priya Raman
        paragraphs:
          - >-
            Customer rang on Thursday at 11:20 to say the sleeve had arrived and the beams dropped
            straight in. Batch stamp is KT4106. Aisle B of ${record} is now complete, and they
            plan to start moving the slow stock across on Monday once the floor lines have dried.
          - >-
            The spare clips are going in the maintenance cupboard with the touch-up paint. I
            mentioned that the paint separates if it's left near the roller door over winter, and
            was told the cupboard is the warmest place in the building and people eat their lunch
            next to it.
          - >-
            Closing ${record} on our side as resolved, cause recorded as transit damage plus
            packing error. Parts cost to us was 187 EUR. A reply to help@haddowracking.example
            with the case number in the subject will reopen it.
  - name: packing-list-readme
    format: readme
    title: "Read me first: the drawing and parts pack for ${record}"
    domain: quillfordlayouts.example
    parts:
      - heading: What is in the folder
        paragraphs:
          - >-
            The pack for ${record} holds four files: the floor layout, the elevations, a parts
            spreadsheet and a sheet of location labels. We drew them from the survey Hanne did on
            the 6th and from the stock profile ${owner} sent the week after. Our job number is
            QL-5182, and it appears in the bottom right corner of every page.
          - >-
            Print the layout on A3 at actual size. Most office printers quietly shrink it to fit,
            after which the scale is wrong by just enough to cause an argument. There is a bar in
            the margin that should measure exactly 100 mm; lay a ruler on it before anybody takes
            a dimension off the paper.
          - >-
            Revisions are lettered, and we skip I and O because they get read as digits. The
            current issue for ${record} is E. Anything marked D or earlier shows the packing bench
            on the wrong side of the fire door and can go in the recycling.
      - heading: Reading the parts spreadsheet
        paragraphs:
          - >-
            Each row is one part in one aisle, so the same beam turns up four times. It looks
            wasteful, but it lets the fitters lay out an aisle's worth of steel without doing sums
            on a carton lid. The second tab adds everything together and is the one to hold
            against the packing list when ${record} is unloaded.
          - >-
            Frames are counted per run, which always comes to one more than the number of bays. A
            run of six bays takes seven frames, because neighbours share. We get a call about the
            extra frame on roughly every other job, and one customer helpfully sent theirs back
            before the fitters arrived. The wall run in ${record} looks like an exception, but it
            is really two short runs with the fire door between them, and each has its own pair of
            ends.
          - >-
            Part codes with leading zeros, such as 00418 for the levelling shim, lose them if the
            sheet is saved as a text file and opened again. Should a code look oddly short, go
            back to the original attachment. Cells shaded yellow are quantities we rounded up to a
            full box, and the exact figure is in the column to the right.
      - heading: Location labels
        paragraphs:
          - >-
            Labels for ${record} read aisle, bay, level, so B-04-2 is the second shelf up in the
            fourth bay of aisle B. Bays count away from the dock and the lowest shelf is level 1.
            There are 120 locations in all, plus a dozen blanks at the end of the sheet for
            mishaps.
          - >-
            Wipe each beam with a little spirit and let the steel come up to room temperature
            before sticking anything on it. At a cheese importer's in February we labelled 600
            locations straight off a cold lorry, and by the Monday about 140 of them were lying on
            the floor. Redoing the job took longer than doing it, since the fallen ones had to be
            matched to their gaps first. We've carried a hot air gun in the car ever since, and in
            winter we leave the labels until last.
          - >-
            Scan one label from each aisle with your own handsets before the whole sheet is used.
            We test on two common readers here, but older guns sometimes add a space after the
            last character, and stock systems can be fussy about it.
      - heading: Known gaps and corrections
        paragraphs:
          - >-
            We couldn't get behind the stacked cartons in the north-east corner on survey day, so
            the last two metres of wall on the ${record} layout are dashed and taken from the
            landlord's plan. Hanne thought she could see a pipe. ${owner}, a snapshot of the
            corner once it's cleared would settle the matter.
          - >-
            Corrections are welcome at drawings@quillfordlayouts.example, and a phone picture of a
            print with biro on it is perfectly good. We redraw on Wednesdays. Two rounds of
            changes are covered by the 420 EUR layout fee, of which ${record} has used one.
          - >-
            We hold the working drawings for six years after a job closes. If you extend the
            shelving later, quote the job number and we can start from what's already drawn
            instead of surveying the whole building again.
  - name: installation-page
    format: page
    title: "Delivery and installation notes for ${record}"
    domain: torrwickshelving.example
    parts:
      - heading: Where the order stands
        paragraphs:
          - >-
            We keep a page like yours for every fitted job, and the office, the yard and the
            fitters all add to it, which accounts for the changes of tone. ${record} covers 24
            bays of boltless shelving in four runs, with chipboard decks, mesh backs along the
            walkway and a guard at each exposed corner. Our works number is TW-40962 and the
            contact we hold for the site is ${owner}.
          - >-
            All the steel for ${record} has been rolled and painted. The decks are cut but still
            at the board mill, where they sit for a week after edging so that they don't curl in
            the wrap. We expect to have the whole order together in our yard on the 11th, with
            delivery on the 14th and fitting over the two days after.
          - >-
            The frames are our standard grey and the beams are blue. The sample you were shown had
            been in a rep's car for two summers, so expect the real thing to be a shade darker.
      - heading: What the survey found
        paragraphs:
          - >-
            The slab is sound, about 150 mm thick where we test-drilled, and falls 12 mm from the
            back wall towards the dock door. A slope so slight is normal for a building of its age
            and we take it out with steel shims under the feet. You'll see more shims at the door
            end of each run than at the other, and a marble will still roll across the floor, but
            it won't roll along a shelf.
          - >-
            A sawn joint crosses the floor roughly where the third frame of every run in ${record}
            would have stood. Anchors set close to a joint tend to break the edge away, so we've
            slid the whole layout 180 mm towards the back wall. The walkway by the dock gains the
            same amount. Drawing TW-40962-B shows the new positions, and the first issue can be
            thrown away.
          - >-
            Two of the light fittings will end up directly over shelving and leave the second
            aisle gloomy at the far end. We don't do electrical work, but moving them is a quick
            job for your own electrician while the floor is empty, and an awkward one once there
            are frames in the way of the tower.
          - >-
            Our surveyor noticed a water stain under the rooflight nearest the office. It was dry
            on the day and may be years old. Chipboard swells at the edges if it's dripped on,
            though, so we'd be glad if ${owner} could have someone look up there after the next
            heavy rain. Steel decks for the two bays underneath would add 216 EUR to ${record}.
      - heading: Getting the floor ready
        paragraphs:
          - >-
            The fitters need the whole footprint clear, plus a strip about three metres wide down
            one side where frames can be laid flat and assembled. Swept is good enough. Please
            don't have the floor washed the night before, as chalk lines won't take on damp
            concrete and the first hour goes on waiting for it to dry.
          - >-
            The old timber racks along the east wall aren't part of ${record}, and our quotation
            assumes they will be gone. If you'd like us to break them up, tell the office by the
            9th so that we bring the right saw and allow half a day. They seem to be screwed to
            the blockwork as well as to each other, and at least one is holding up a telephone
            cable.
          - >-
            Stock that has to be moved out of the way is worth numbering as it goes. A toy
            wholesaler we fitted last year shifted 260 pallets into a marquee over a weekend and
            kept no list. The shelving was up in two days, and they then spent nine finding
            things. Their neighbour, with a similar amount, chalked a row number on each pallet
            and was picking again by the Wednesday. If you have nowhere dry to put things, we can
            build one run at a time and let you shuffle stock across between them. It adds about a
            day to the job and a good deal of walking, but several customers have managed it
            without missing a dispatch.
      - heading: Delivery day
        paragraphs:
          - >-
            ${record} makes up nine pallets, two of them long ones carrying the uprights. It all
            comes on a curtain-sided lorry and has to be lifted off from the side, so the raised
            dock is no help and we'll need a patch of level yard instead. The driver doesn't carry
            a forklift. Yours will manage comfortably, provided the forks are spread as wide as
            they go for the long packs.
          - >-
            Satellite navigation sends lorries to the back of your estate, where there is a
            bollard and nowhere to turn. We've written on the run sheet for ${record} to come in
            past the tyre depot and take the second left. If the gate numbers have changed since
            the survey, or the roadworks at the roundabout are still there, a line to
            yard@torrwickshelving.example would be appreciated.
          - >-
            Get the decks under cover first. Painted steel can stand outside overnight without
            harm, but the wrap on the board packs is only there to keep dust off, and rain finds
            its way in at the corners and then stays. The packs are marked with a green stripe so
            they can be picked out from the seat of the truck.
          - >-
            Stand to one side when cutting the bands on the uprights. They're done up tight and
            the loose end can whip a good metre. Better still, leave them for the fitters, who
            have the long-handled cutters and like to count each pack as they open it.
      - heading: While the fitters are with you
        paragraphs:
          - >-
            Aldo Ferrante is leading the crew for ${record}, with one mate on the first day and
            two on the second. They start at eight and are normally packed up by five. They bring
            their own tools, steps and barriers, and ask only for a socket, somewhere to leave the
            van and a few minutes on your fire exits before they begin.
          - >-
            Drilling for the anchors is the loud part. There are 112 holes, and we try to do them
            in one go on the second morning so that the noise is over by lunch. The drills have
            extraction on them and make very little dust, but the sound travels through the slab,
            and people in the ground-floor office may prefer to arrange their phone calls for the
            afternoon.
          - >-
            Shelf heights are easy to alter before the decks go in and tedious afterwards. Aldo's
            habit is to finish one bay, then ask for a few of your most awkward cartons and have a
            picker try them. ${owner}, it would help to have someone from the floor free for a
            quarter of an hour around ten on the first day, ideally not your tallest person.
          - >-
            Please keep staff from filling bays as soon as they look finished. A run isn't plumb
            until the last frame is in and the anchors are tightened, and we may have to nudge the
            whole length by a few millimetres. On a job for a book distributor the night shift,
            meaning well, put away 18 bays of paperbacks, and the day shift had to take every box
            off again before we could carry on.
      - heading: The walk round at the end
        paragraphs:
          - >-
            When the last guard is bolted down, the lead fitter goes along every run of ${record}
            with a level and a torque wrench, and you're welcome to follow. He is looking at
            whether the frames stand upright, whether each beam has both its clips and whether the
            decks lie flat. Anything he can't put right from the van goes on a snag list with a
            date beside it.
          - >-
            A rating notice is fixed at eye height on the end of each run. The notices are printed
            for the beam spacing as built, which is why they come by post a few days after the
            fitting if heights were changed on the day. Our engineer's calculation sheet,
            reference EC-2719, comes in the same envelope and is the thing an insurer's surveyor
            usually asks to see.
          - >-
            We leave a small box of spares with every job. For ${record} it holds twenty clips, a
            handful of shims, four anchors and a tin each of grey and blue. Write on the lid where
            it lives, or tell more than one person. About a third of the clips we sell go to
            customers who have a full box somewhere in the building.
          - >-
            Cardboard, banding and offcuts leave with the crew. If you have a baler and would
            sooner keep the card, say so in the morning and they'll stack it wherever you point.
      - heading: Looking after the shelving
        paragraphs:
          - >-
            New shelving settles a little in its first month as the connectors bed into their
            slots, and the odd tick or creak during filling is nothing to worry about. Fill from
            the bottom up and keep dense goods low. We call back about six weeks after fitting to
            go over the anchors; the visit for ${record} is included in the price and takes under
            an hour.
          - >-
            Nearly all the damage we see is in the lowest half metre of an end frame, and nearly
            all of it is done by pallet trucks. Our service book for last year has 214 repairs in
            it: 163 bent uprights, 28 beams, and the rest decks that had got wet or been stood on.
            Sites with corner guards accounted for just 19 of the uprights, and we've quoted
            guards as standard ever since. The worst single case was a drinks warehouse that had
            the same frame replaced four times in a year. When we finally stood and watched, it
            turned out to be the post everyone swung round on the way to the tea machine, and
            moving the machine cured it.
          - >-
            A slow walk down the aisles once a week catches most things. Look for fresh bare
            metal, a clip on the floor or a foot that has twisted away from its neighbours. If an
            upright is creased, empty the bays on both sides of it and send us a picture with a
            straight edge held against the dent. We can generally tell from the photo whether it
            needs changing.
          - >-
            Decks can be wiped with a damp cloth but don't like being soaked. Scrubbing machines
            are the usual culprit, as they throw a fine spray sideways at just the height of the
            bottom shelf. On ${record} we've set the lowest level 150 mm off the floor, which
            clears most machines and leaves room to get a broom underneath.
      - heading: Things customers have asked
        paragraphs:
          - >-
            Can the runs be moved later? Yes, though they have to be emptied and taken down to do
            it, and the old anchors are ground off flush and replaced with new. Dragging a built
            run across the floor with a forklift has been tried by several of our customers and
            has brought us a fair amount of business. Two fitters could shift one run of ${record}
            in about a day.
          - >-
            Will the parts fit our older shelving? Probably not. ${owner} showed us a green beam
            from the mezzanine during the survey, and although it hooks into our upright and looks
            at home there, the lugs are 2 mm shorter and the clip can't close. Keep the two kinds
            well apart, and put a dab of paint on the ends of any old beams you're holding on to.
          - >-
            Can we hang things on the end frames? Clipboards, a broom and a tape gun are all fine
            on hooks that use the existing slots. Please don't drill or weld the uprights, and
            don't tie a ladder, a hose reel or a gate to them. We once found a punchbag.
          - >-
            How long is the guarantee? Five years on the steel and two on the decks, counted from
            the day the fitters finish. It covers faults in making and fitting, and doesn't
            stretch to collisions or leaks. There's no card to fill in, because ${record} is
            already in our book along with the batch numbers of everything supplied.
      - heading: Reaching us
        paragraphs:
          - >-
            The office is open from eight until five, and until three on Fridays. Bernadette looks
            after dates and Yusuf after drawings, and both read projects@torrwickshelving.example.
            Either ${record} or our works number will find the job. The fitters leave their phones
            in the van while they're working, so a message through the office usually reaches them
            sooner than a call.
          - >-
            The works closes for the last week of July while the paint oven is relined. Small
            parts still go out from stock during the shutdown, but anything that needs cutting or
            coating waits until we're back, and the first few days of August are always a
            scramble.
          - >-
            Once the fitting is finished we stop updating the page for ${record}, but it stays up
            for two years with the final drawing attached. Customers mostly come back to it for
            the part codes when they want another shelf or two.
