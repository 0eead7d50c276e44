documents:
  - name: duct-survey-thread
    format: mail
    title: "Re: ${record} duct survey, roof access and the missing test points"
    domain: calderwynair.example
    parts:
      - by: Fiona Abernethy
        paragraphs:
          - >-
            Dear ${owner},
          - >-
            I've been through the drawings you sent for ${record} and we can do the duct survey on
            Wednesday the 17th. There will be two of us, arriving about seven so as to get a set
            of readings before the ovens warm the building up. Allow five hours. For the last of
            them we'd like the doors and shutters as they are on an ordinary working day,
            including any that people prop open.
          - >-
            The old commissioning sheet mentions two test holes in the riser, but I can't spot
            them in your photos. They may be under the lagging that was added later. Would one of
            your maintenance people have a feel along the straight length above the mixing room?
            They're about the size of a coin, with red rubber plugs, unless they've been painted
            over like everything else. If they really aren't there we can drill and plug new ones
            on the day, but it means peeling back some lagging, and I'd want to know what the
            lagging is made of before anyone touches it.
          - >-
            Kind regards, Fiona Abernethy, Calderwyn Air
      - by: Declan Moy
        paragraphs:
          - >-
            Hi ${owner}, Fiona,
          - >-
            I'm doing the roof end of ${record}. From the aerial picture the stack is about eight
            metres in from the edge, with a row of plastic rooflights between it and the ladder.
            Is there a fixed walkway up there? If there isn't I'll bring the tracked platform and
            reach over from the yard, which means coning off four parking spaces on the north side
            from the evening before.
          - >-
            It's worth going up even when the indoor numbers look decent. At a trailer builder's
            in March we had a fan drawing its normal current and sounding perfectly healthy, yet
            moving 11,200 cubic metres an hour against a design figure of 18,000. They had been
            changing filters every week to no effect. The bird mesh on the stack had furred up
            with overspray until you could hardly push a pencil through it. Twenty minutes with a
            scraper got them back to 17,100, and the painters said it was the first time in a year
            they'd gone home without tasting the job.
          - >-
            I check the wind forecast at noon the day before any roof job and text the site either
            way. If it's too gusty, Fiona can still do the inside work and I'll come back on my
            own.
          - >-
            Thanks, Declan
      - by: Fiona Abernethy
        paragraphs:
          - >-
            Dear ${owner},
          - >-
            Good news that the plugs turned up, and please thank Stefan for going looking on his
            break. With no holes to drill I've taken the hour's labour off, and the platform goes
            on because there's no walkway. Estimate CA-7264 for the survey under ${record} now
            stands at 1,180 EUR before tax, including the written findings and a marked-up
            drawing.
          - >-
            You asked whether the smoke test would set off the alarms. The fog is the same stuff
            they use in theatres, and it will certainly trouble an optical detector if it drifts
            out into the corridor. Your fire warden should know we're coming and can decide how to
            handle it. Any finished panels are best moved out beforehand, as it can leave a faint
            film on fresh lacquer. We film the test on a tripod and you're welcome to the footage;
            other sites have found it more use in a toolbox talk than any number of tables.
          - >-
            Our method statement for ${record} is attached as MS-7264-2, with the calibration
            certificates for both anemometers at the back. One certificate shows a different
            company address because the laboratory moved in January. If your gatehouse wants the
            van registration in advance, Noor at bookings@calderwynair.example will know on Monday
            which one we've been given.
          - >-
            See you on the 17th, Fiona
  - name: sample-pump-ticket
    format: ticket
    title: "Lab query LQ-10588: unlabelled tube and short run, ${record}"
    domain: merrisonlabs.example
    parts:
      - by: Anneke Vos
        paragraphs:
          - >-
            Cool box for ${record} booked in at 08:20 on Tuesday, seal intact, 6 degrees inside.
            It holds eight charcoal tubes and two field blanks, which agrees with the custody
            form. Seven tubes are labelled. The eighth has only a sticky patch, and there's a
            loose label in the bottom of the bag with the ink run.
          - >-
            The field sheet shows pump P-14 starting at 07:10 and has no stop time, just a
            question mark and what might be the word lunch. The other seven entries are complete
            and the flow checks on them all look sensible. Without a duration we can report the
            mass on the tube but can't turn it into a concentration. I've put both tubes in the
            fridge on hold and sent the other six through with the blanks as batch B-2906.
          - >-
            Left a message for ${owner} to say that most of the work is going ahead as planned and
            that two samples have a paperwork query against them. Nothing is needed from the site
            yet.
      - by: Gareth Pryce
        paragraphs:
          - >-
            I took the ${record} samples, so the mess is mine. The bare tube is the fixed one from
            the shelf in the mixing room. I photograph every tube in its holder before I start the
            pump, and the maker's serial on the glass in my picture ends 7702. Anneke, can you see
            whether yours matches? I'd run out of the solvent-proof labels and used an office one.
            The ice pack must have sweated onto it in the car. For the record, the tube was capped
            within a minute of the pump stopping and didn't leave my sight until the box was
            sealed.
          - >-
            P-14 was sitting on the masking bench and had stopped by the time I came round after
            the break. I've now downloaded its memory, which shows a flow fault at 11:25 after 255
            minutes of steady running. Somebody had put a roll of paper down on the hose. The flow
            check afterwards was within 2 per cent of the morning's, so I'm happy with the volume
            up to the point it cut out.
          - >-
            For what it's worth, we had much the same at a boatyard two years ago, with older
            pumps that kept no log. Three runs out of ten had to be thrown away and I drove four
            hours each way to repeat them. It's the reason we replaced the whole set.
      - by: Anneke Vos
        paragraphs:
          - >-
            Serial on the unlabelled tube ends 7702, so I'm satisfied, and it is now sample
            ${record}/08. Gareth's photo and the pump log are filed with the custody form under
            deviation note DV-318. Both held tubes go on tonight's run and will be reported with
            the rest.
          - >-
            ${owner}, one thing would help the analyst. There's a small peak on the first six
            traces that doesn't belong to anything on the product list we were given. It could
            easily be a gun cleaner or a panel wipe. Could you ask the painters whether they used
            anything else on the day, and attach the data sheet here if so? A picture of the tin
            will do to begin with. People tend to forget whatever lives in an unmarked squeezy
            bottle, so it may be quicker to walk along the bench than to ask.
          - >-
            We keep the extracts refrigerated for 28 days after the certificate is issued and
            clear the shelf on the first Monday after. If anyone is likely to want a second look
            at ${record}, mention it before then.
      - by: Lucian Barbu
        paragraphs:
          - >-
            The data sheet arrived, thank you. The stray peak is the citrus degreaser they use on
            the jigs, and I've confirmed it against a standard. It is well separated from the
            solvents we were asked to measure and has no effect on their figures. Both blanks for
            ${record} were clean.
          - >-
            Certificate ML-24117 is with our second analyst for checking and should be out on
            Friday. The masking bench result will carry a footnote saying it covers the morning
            only. There's no charge for identifying the extra peak; questions about the layout of
            the tables can go to reports@merrisonlabs.example.
          - >-
            Gareth, there are two new rolls of the proper labels in your pigeonhole, and I have
            taken the office ones out of the sampling case.
  - name: booth-clean-page
    format: page
    title: "Deep clean ahead of ${record}: notes for the site"
    domain: ostlerindustrial.example
    parts:
      - heading: What we are coming to do
        paragraphs:
          - >-
            Our crew is booked for Saturday the 20th to clean the paint shop ahead of the
            follow-up visit for ${record}. The work takes in the booth walls and light glasses,
            the floor grids and the pit below them, the mixing room bench and the first three
            metres of duct. Job sheet OI-6613 lists it all, and ${owner} has the version with the
            photographs.
          - >-
            Four people will be on site from seven until about six, with Maribel Santos in charge.
            We scrape by hand with brass and plastic tools and lift the debris with air-driven
            vacuums, so we'd like the compressor left available. The walls get a fresh coat of
            white peelable film at the end, which needs the night to dry. It smells faintly of
            wallpaper paste while it's going off. Monday's painters will find the booth a good
            deal brighter than they left it, and may want to check their colour matching before
            starting on anything fussy.
          - >-
            The floor grids go away on our truck to be stripped, and a loan set goes down in their
            place. The loan grids are galvanised and a bit brighter than yours, but the same size
            and just as firm underfoot. Your own should be back within ten days.
      - heading: Before Saturday
        paragraphs:
          - >-
            Please have the painters take their own things home or lock them up on Friday: guns,
            mixing cups, radios, the lot. We can't tell a treasured masking template from a piece
            of scrap card, and we've guessed wrong before. Anything left lying about goes in a
            blue crate marked ${record} outside the supervisor's office.
          - >-
            The inspector's notes for ${record} mention part-used tins stored under the mixing
            bench. We counted 26 on our walk round, several without a readable label. We can't
            take away liquids that nobody can name, so it would be a real help if someone who
            knows the stock could go through them with a marker pen during the week.
          - >-
            Maribel starts every job by walking the area with your duty fitter and hanging her own
            padlock beside his on each isolator. She'll need about twenty minutes of his time
            first thing, and the same again when the crew has finished.
      - heading: Waste and what it costs
        paragraphs:
          - >-
            We expect ${record} to produce five or six drums of dry scrapings and spent film. Each
            is lidded, labelled and weighed before it leaves the yard, and the weights go on a
            consignment note that you'll be given on the day. The quoted 2,240 EUR allows for six
            drums, with any more at 110 EUR apiece.
          - >-
            Pits are the part we can't judge in advance. At a radiator factory in the spring we
            lifted the grids expecting a finger's depth of overspray and found it nearly up to the
            bearers, in stripes, like a cliff. It came to 14 drums and 1,900 kg, and the job ran
            into Sunday. Yours looked far better through the gaps, though we could only get a
            torch on one corner. If Maribel thinks by mid-morning that we're heading past six
            drums, she'll fetch whoever is on duty to have a look for themselves.
          - >-
            Used wipes go in our own closed metal bins and leave with us the same evening. Kindly
            ask weekend staff not to drop sandwich wrappers or cans in them, since the disposal
            plant turns away mixed loads.
      - heading: Afterwards
        paragraphs:
          - >-
            We photograph each surface before and after from the same spot, and put the pairs in a
            short album numbered to match the items in ${record}. It's usually ready by Tuesday.
            Cracked light glasses, perished door seals and anything else the paint was hiding get
            a page at the back, because we don't repair them ourselves.
          - >-
            If the film lifts at an edge in the first week, don't pull it, as the whole sheet will
            follow. Tape it down and tell planning@ostlerindustrial.example, and whoever brings
            your grids back will patch it while they're there.
          - >-
            The pit will be empty and lit for about an hour on Saturday afternoon, which doesn't
            happen often. ${owner} is welcome to come and see the state of the concrete for
            ${record}; we keep spare overalls in the van.
  - name: inspection-pack-readme
    format: readme
    title: "Guide to the field records for ${record}"
    domain: thornleahygiene.example
    parts:
      - heading: About the pack
        paragraphs:
          - >-
            The folder you've been given holds the working records behind ${record}, the paint
            shop inspection we carried out over two days for ${owner}. It has the logger
            downloads, the airflow grids, our photographs, the scanned notebooks and the list of
            actions. The bound report is a separate document and is the one to read first; the
            records are for anyone who wants to see where a statement in it came from.
          - >-
            Three of us had a hand in the files. Ruth Adeyemi led the visit and wrote the
            notebook, Jonas Keel looked after the instruments, and Mei Tan put the tables together
            back at the office. We've tried to agree on names for things, but the room the
            painters call the kitchen appears as the mixing room, the paint store and, in one
            place, the kitchen.
          - >-
            You have the second issue of the ${record} pack, our reference TH-8126. The first had
            two photographs the wrong way round and gave the wrong date on the second day's
            airflow sheet. No measurements changed between issues.
      - heading: Finding your way round
        paragraphs:
          - >-
            Folders are numbered in the order we walked the building: goods in, preparation,
            masking, mixing, booth, flash-off, oven and waste compound. Within each, a file name
            starts with the date, year first, followed by the instrument or the initials of
            whoever took the picture. Sorting by name therefore gives you the day as it happened,
            more or less.
          - >-
            Anything with raw in its name is exactly as it came off the instrument, odd column
            headings and all. The tidied tables sit next to the raw ones and are much easier to
            read. We include both for ${record} because a tidied table involves choices, such as
            dropping the minutes when a logger was being carried across the yard, and you ought to
            be able to see what we dropped.
          - >-
            The spreadsheets use a point for decimals and a comma between columns. On a computer
            set up the continental way everything may land in the first column, or some readings
            may turn into dates. Going through the import menu instead of double-clicking gets
            round it. If a reading appears to be the third of May, close the file without saving.
          - >-
            The site plan in the top folder is traced from the fire evacuation notice by the
            canteen, since nobody could find a proper drawing on the day. It shows well enough
            where each instrument stood during ${record}, but it isn't to scale and shouldn't be
            used for ordering ductwork.
      - heading: The vapour loggers
        paragraphs:
          - >-
            Four loggers ran through both shifts of ${record}, taking a reading every ten seconds.
            L1 stood on the mixing bench, L2 just outside the booth's personnel door, L3 beside
            the flash-off racks and L4 in the supervisor's office for comparison. All were on
            stands at about head height. They respond to solvent vapour in general and can't tell
            one solvent from another, so they're best at showing when something happened. The
            narrow peaks on L1 line up with the gun washer being opened, and the long low humps on
            L3 with each fresh rack of parts coming out to dry. Mei has marked both on the charts.
          - >-
            Jonas zeroes every logger outdoors before a shift and checks it against a test gas
            afterwards, and he writes both results on a strip of tape on the case before they go
            in the book. The calibration folder has a photograph of each strip. The largest drift
            over the two days was 3 per cent, on L3, and we haven't corrected for it.
          - >-
            The clock in L2 had never been put forward for summer time. Its raw file for the first
            day of ${record} is an hour behind the others, which makes it look as though the smell
            reached the corridor before anyone opened a tin. The tidied table has the right times,
            and the clock was reset before the second morning.
          - >-
            A sharp spike on L4 at 12:20 on the second day had us puzzled until Ruth checked her
            notes. The supervisor had cleaned his whiteboard. We've left it in the chart with a
            label, as it's a fair illustration of how little it takes to move these instruments
            when the source is right beside them.
          - >-
            The flat stretch on L1 between 14:05 and 14:25 on the first day is a battery change
            and doesn't mean the air was clean. Missing readings are left as empty cells
            throughout, never as zeros, so that they don't pull an average down.
      - heading: Airflow measurements
        paragraphs:
          - >-
            We measured air speed in the booth at 20 points, on a grid of four by five, holding
            the probe still for a minute at each. The sheet for ${record} is laid out as if you
            were standing at the big doors looking in. One set was taken with the booth empty and
            another with a cabinet frame on the trolley, since a large workpiece changes the
            pattern a good deal.
          - >-
            The back left corner was consistently slower than the rest, and the smoke film shows
            why: the fog rolls over and hangs there for several seconds before it finds the floor.
            A stack of spare trestles had been parked on the grids. We moved them and repeated the
            five nearest points, which came up level with their neighbours. Both sets of figures
            are in the file.
          - >-
            Comparing one year with the next only works if the filters are at a similar stage. A
            kitchen door maker we visit once called us out in alarm over a fall of 22 per cent,
            and had already got a price of 7,400 EUR for a new fan. The earlier test had been done
            the morning after a filter change and the later one the day before the next. We now
            copy the filter log onto every airflow sheet. Yours had been in for nine working days
            when we measured, which the painters told us is about halfway through their usual
            life. A repeat at roughly the same point next year would make the fairest comparison.
          - >-
            The pressure gauge on the side of the booth reads slightly above zero with everything
            at rest. We noted the offset on the ${record} sheet and used our own manometer for the
            figures. The gauge has a small adjusting screw under the cap, and your ventilation
            engineer can see to it in a minute at the next service.
      - heading: Photographs and notebooks
        paragraphs:
          - >-
            There are 146 photographs from ${record}, of which the report uses 18. We take a wide
            shot on entering each area and then the details, so if a close-up of a hose clip means
            nothing to you, go back a few frames. Pictures inside the booth and mixing room were
            taken with our sealed camera, which is safe around solvents and makes everything look
            faintly green.
          - >-
            We try to keep people out of the frame, and where a task couldn't be shown without the
            person doing it, we asked first and photographed from behind. Workers appear in the
            notes by job and letter, as in sprayer A. They talked to us freely about what is
            awkward in their day, and several of the better suggestions in the action list are
            theirs.
          - >-
            Ruth writes in pencil in a bound book and scans it the same evening, crossings-out
            included. A circled Q is something she meant to ask about later, and a tick through
            the circle means she got an answer. The sum in the margin of page 11 of the ${record}
            notes has nothing to do with ventilation; she was working out whether she could make
            the earlier train.
          - >-
            Photograph 107 shows the earthing lead on the thinners drum clipped to a painted part
            of the rim, where it makes poor contact. The chargehand moved it to bare metal while
            we stood there, and photograph 108 shows the result. We record things fixed on the
            spot along with everything else, because they have a way of drifting back.
      - heading: Using the action list
        paragraphs:
          - >-
            The action list for ${record} has 17 lines, each giving the place, what we saw, what
            we suggest and the number of a photograph. The columns for a name and a date are blank
            on purpose, for ${owner} to fill in with the people concerned. In our experience a
            date chosen by a visitor is ignored, while one agreed over a cup of tea is usually
            met.
          - >-
            Most of the items cost very little. The eyewash bottles by the mixing room are out of
            date, the lid of the rag bin doesn't close by itself, the door seal on the gun washer
            has split, and a pallet of masking paper has crept in front of an extinguisher. Mei
            priced the small parts from a trade catalogue and got to about 260 EUR for the lot.
            The only larger job is the flexible hose over the mixing bench, which has been
            squashed flat at the bend and patched with tape. It wants replacing with rigid duct,
            which a sheet metal firm would have to price.
          - >-
            Please leave the line numbers as they are, even after an item is finished. The report
            refers to them and so will we at the next visit. Strike a line through or shade it if
            you like, and add anything of your own from 101 upwards so that it's clear which
            entries came out of ${record}.
          - >-
            Lists go stale fastest when they live only on a computer. One coachworks we look after
            cleared 4 items out of 23 in the first year. In the second, the foreman pinned the
            sheet next to the clocking machine with a pen on a string, and 21 of 25 were done by
            Easter. Nothing else about the place had changed, as far as we could tell.
      - heading: What we did not see
        paragraphs:
          - >-
            Both days of ${record} were mild and dry, and the roller shutter at the loading end
            was up for much of the time. The shop will behave differently in January with
            everything closed and the heaters going. We'd like to leave a pair of loggers with you
            for a week in the cold weather, and have pencilled it in without a date.
          - >-
            No two-pack primer was sprayed while we were there, because the job that needed it had
            slipped to the following week. Our remarks on priming come from the data sheets and
            from what the painters described. ${owner}, if you can give us a few days' warning of
            the next big primer run, one of us will come and watch for a morning.
          - >-
            The oven burner, the fixed wiring and the overhead conveyor are examined by other
            firms and were outside our brief. We saw that each had a current label and went no
            further. Noise wasn't measured either, though we both found ourselves raising our
            voices next to the sanding bench, and it may deserve a visit of its own. Nor did we
            see the night cleaner at work. He comes in after the late shift has gone and, going by
            the broom we found, sweeps the sanding dust dry, which would be worth a friendly
            conversation.
      - heading: Loose ends and questions
        paragraphs:
          - >-
            We're still missing the data sheet for the etch primer in the silver tins, product
            code EP-2204. The one in the shop's binder is for an older recipe with a different
            hardener. The maker has promised a current version, and when it comes we'll add it to
            the ${record} folder and note the date on the contents page.
          - >-
            Jonas thinks he left a short black tripod behind the flash-off racks. It has a band of
            yellow tape on one leg and is of no great value, but he is attached to it. If it turns
            up, the gatehouse could keep it until we're next passing.
          - >-
            Questions about any of the ${record} files can go to
            fieldwork@thornleahygiene.example. We're on sites from Tuesday to Thursday most weeks
            and catch up with the desk on Mondays and Fridays, so a midweek message may sit for a
            day or two. Giving the file name and the row saves a round of letters, and if you
            think we've got something wrong we would much prefer to hear it.
          - >-
            Our own copy of the ${record} records stays on file along with the instrument
            certificates that were current at the time. People change jobs and shared drives get
            tidied, so if the folder goes missing a few years from now, ask and we'll make up
            another.
