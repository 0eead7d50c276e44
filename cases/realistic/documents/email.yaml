documents:
  - name: schedule-of-condition
    format: mail
    title: "Re: ${record} renewal, floor plan and schedule of condition"
    domain: brackenholt-property.example
    parts:
      - by: Imogen Tarrow
        paragraphs:
          - >-
            Dear ${owner},
          - >-
            I finally got the old schedule of condition out of storage for ${record}. It runs to
            eighteen pages, and about a third of the photographs have faded to a sort of orange, so
            I have had the lot rescanned under our reference BH-2217. The crack over the kitchenette
            door is plainly there in photo 14, which is good news for you, as nobody can now say it
            appeared during your tenancy.
          - >-
            The floor plan is more of a nuisance. It still shows the post room as a separate space,
            and I am fairly sure that wall came down the summer your people put in the long table.
            Do you have the contractor's sketch, or even a rough date? I would rather correct the
            drawing now than have someone notice it with a pen in their hand.
          - >-
            Kind regards, Imogen Tarrow, Brackenholt Property
      - by: Rufus Okonedo
        paragraphs:
          - >-
            Hello both,
          - >-
            I can help with the wall. I was looking after the building then, and we closed the goods
            lift for two days in August so the plasterboard could go out. The job came to 2,180
            pounds including making good the carpet, and it overran by a morning because the fitters
            found a live socket nobody had on any drawing. There is a signed licence for it in the
            blue binder downstairs. I have put a yellow tab on the page for ${record}. Ignore the
            coffee ring on the cover, which is mine, and the sketch of a staircase on the back,
            which belongs to some scheme that never happened.
          - >-
            For ${record} I still need a reading from the sub-meter in your comms cupboard. Our last
            one was 18,204 and it has been estimated twice since. A phone photo is fine, provided
            the serial number is in the frame; the display goes to sleep, so press the grey button
            first and give it a second.
          - >-
            I walk the floors on Tuesday mornings anyway, so if ${owner} would prefer me to read it
            myself, just leave the cupboard key at the front desk.
          - >-
            Cheers, Rufus
      - by: Imogen Tarrow
        paragraphs:
          - >-
            Dear ${owner}, dear Rufus,
          - >-
            Thank you, the licence was exactly where Rufus said. Our draughtsman has redrawn the
            second floor as revision C, with the post room gone and the red line taken round the
            outside of the little balcony, which the earlier plan had somehow left to the pigeons.
            The floor area quoted in ${record} does not move, since the balcony was never counted.
          - >-
            When you print revision C, please use A3 at actual size. A tenant of ours last winter
            let the printer shrink theirs to fit, the scale bar no longer matched the stated scale,
            and the whole bundle came back three weeks later with a polite note. We have paper
            copies here if your machine only takes A4, and I pass your door most evenings on the way
            to the station. The red edging has to come out red, too. Some office copiers default to
            black and white to save toner, and then the boundary looks just like any other wall.
          - >-
            One loose end on ${record} is the bicycle store. The existing lease gives you six hoops,
            the fob list shows nine of your staff using it, and nobody has complained. Could you let
            me know by the 21st roughly how many ride in on a normal day? I am away the following
            Monday and Tuesday, but will pick up messages on the Wednesday. My colleague Bea has the
            file while I am gone. She knows the building well, having once been shut in that very
            store for most of a lunch hour, and can find anything you need.
          - >-
            With best wishes, Imogen
  - name: riser-leak-before-renewal
    format: ticket
    title: "WO-7714: stained ceiling tiles, second floor, noted during ${record}"
    domain: pellgrave-maintenance.example
    parts:
      - by: Danuta Wrobel
        paragraphs:
          - >-
            Logged from a call with ${owner} at 09:10. Three ceiling tiles outside the small meeting
            room have a brown ring on them and one is starting to sag. No dripping seen. The tenant
            would like the cause found and written down before the renewal under ${record}
            completes, so that it does not turn into an argument about whose stain it is.
          - >-
            Caller says the mark grows in warm weather and does not seem to care whether it rains.
            Desks underneath have been moved about a metre towards the window and there is a
            recycling bin standing in as a bucket, just in case.
          - >-
            Note for whoever attends: the loading bay is coned off for resurfacing until the 12th,
            so park on Cooper's Yard and carry in. Reception wants a name the afternoon before.
            Bring the tall steps, because the building's own pair went missing at Christmas and the
            void on that floor is deeper than it looks from below. Dust sheets too, please, as there
            is a printer directly below and the tiles of that age crumble at the corners.
      - by: Kit Abernathy
        paragraphs:
          - >-
            Attended Thursday, on site 08:15 to 11:20. Roof and riser both dry. The water is
            condensate from fan coil unit 2-07, where the drain hose had been hooked over a cable
            tray and was running uphill for the last half metre. Tray was full to the lip. Rerouted
            the hose, cleared a plug of slime from the trap and poured two litres through to prove
            it. Nothing came back. Ran the unit on full cooling for twenty minutes afterwards with a
            sheet of blue roll under the tray, and it stayed dry. Also fitted two clips so the hose
            cannot be lifted again by the next person pulling cable.
          - >-
            Took eleven photos for the ${record} file, before and after, with a tape in shot. Left
            the tiles out so the void can dry. The grid has a bit of surface rust on one cross tee
            but it is sound, and the insulation above was only damp at the edge.
          - >-
            We had the same fault on the fourth floor two summers ago, after the same data cabling
            firm had been through. Nobody rang it in for a month, and it ended up as 26 tiles, a
            light fitting and a patch of carpet, 1,420 pounds all told. I lift a tile at the
            neighbouring units out of habit now. Units 2-06 and 2-08 are fine, though 2-08 could do
            with a filter.
      - by: Danuta Wrobel
        paragraphs:
          - >-
            Replacement tiles ordered on PO-11802, one box of ten at 118 pounds. The original
            pattern is discontinued and the nearest match is slightly whiter, so Kit will borrow
            three old ones from the cleaner's cupboard for the corridor and put the new ones where
            nobody looks. Spares will be left on top of the riser cabinet. Supplier says Friday,
            which from them usually means first thing Monday. I have told them it is wanted for
            ${record} and that we can collect from the trade counter if their van is full.
          - >-
            Visit report has been written up with ${record} in the heading as asked. It says in
            plain words that the cause was a displaced drain hose and that the structure is
            unaffected. Meter readings on the slab were normal at both visits. The photographs are
            at the back, two to a page, each with its date.
          - >-
            ${owner}, could you have a glance at the ceiling after the next properly warm day and
            add a line here either way? We like to hear from the person who sits under it before
            closing a leak job. If anyone needs the meeting room quiet on Monday morning, say so and
            Kit will do the tiles at lunchtime instead; it is twenty minutes' work.
  - name: renewal-bundle-readme
    format: readme
    title: "Read me first: scanned lease bundle for ${record}"
    domain: quillmere-records.example
    parts:
      - heading: What is in the folder
        paragraphs:
          - >-
            Here are the scans of the two archive boxes collected from ${owner} on the 6th, job
            number QR-20418. There are 412 pages in 23 files, covering the original lease, the side
            letters, the licences for alterations and eight years of service charge statements.
            Everything that bears on ${record} is in the folder called Current; the rest is under
            Background.
          - >-
            File names begin with the date written on the document, year first, so they sort into
            the order things happened. Where a letter had no date we used the postmark, and where
            there was no envelope either we made a guess from the letterhead and put the word circa
            in the name. There are four of those.
          - >-
            The index spreadsheet has a row for each file, with its page count, the box it came from
            and a one-line description. The descriptions were typed by our scanning room and are
            only meant to help you find things. A column at the far right says whether we thought
            the item bore on ${record}. Where we could not tell, as with a long exchange about a
            vending machine, we put a question mark and filed it under Background.
      - heading: Known problems with the scans
        paragraphs:
          - >-
            Page 17 of the original lease is missing from the bound copy, and the stitching suggests
            it was never there. We found a photocopy of it tucked into an insurance letter and have
            included it as a separate file. Anyone quoting the repairing covenant for ${record}
            should know that its last six lines come from the photocopy. The photocopy is a little
            skewed and has lost a few letters down the right-hand edge. We have not tried to fill
            them in, although the words are mostly obvious, because we do not think it is a scanning
            firm's place to finish a lawyer's sentences.
          - >-
            The text is searchable, but the software struggles with the typewritten side letters and
            reads the figure 1 as a lower-case L about half the time. Handwritten notes in the
            margins are not searchable at all. If a search turns up nothing, try a shorter word, and
            check any sum of money against the picture of the page before you rely on it.
          - >-
            Two coloured plans were too large for the flatbed and went through the roller scanner in
            a plastic sleeve, which has left a faint stripe down the left side. On a similar job
            last autumn the customer took our stripe for a boundary and spent an afternoon on the
            phone about it. The real boundary on the ${record} plans is the thick red line, and the
            stripe is grey.
      - heading: The paper originals
        paragraphs:
          - >-
            Both boxes are on shelf D-12 in our dry store, sealed with tags 004118 and 004119. We
            removed the staples and a good many perished rubber bands, and put each document in its
            own paper folder in the order we found it. The ribbon-bound lease was photographed on a
            cradle and has not been taken apart.
          - >-
            Our van does your side of town on Wednesdays and Fridays. If ${owner} wants the boxes
            back for a meeting about ${record}, a call by noon the day before is enough, and the
            driver will bring them up to the second floor as long as the lift is working. The quoted
            286 pounds for the job already includes one return trip.
          - >-
            We also found a small brass key, a cloakroom ticket and somebody's leaving card at the
            bottom of the second box. They are in a padded envelope taped inside the lid. Do tell us
            at scanroom@quillmere-records.example if a page is crooked or cut off; redoing it takes
            minutes while the boxes are still near the front.
  - name: renewing-at-tanners-wharf
    format: page
    title: "Renewing at Tanners Wharf: occupier notes for ${record}"
    domain: ostrelle-estates.example
    parts:
      - heading: Where things stand
        paragraphs:
          - >-
            We put one of these pages together for each occupier whose lease is coming round, mostly
            because the same dozen questions come up every time and the answers end up scattered
            over months of email. Yours covers the second floor, east side, under reference
            ${record}. It is kept by the estate office and was last gone through after the March
            occupiers' meeting.
          - >-
            ${owner} is our day-to-day contact for the floor. At our end, Priya Sandhar looks after
            the paperwork and Tom Ferriby looks after anything with a motor or a pipe in it. Priya
            does not work Thursdays. Tom is in from seven but is usually on the roof or in the
            basement, where his phone has no signal, so a note at the front desk often reaches him
            sooner than a call.
          - >-
            The draft for ${record} follows the wording of your existing lease wherever it can. The
            changes you will notice first are housekeeping: the references to fax have gone, the
            building has its new postcode, and the clause about the basement darkroom has been
            dropped, there having been no darkroom since before any of us worked here.
          - >-
            Nothing changes in the daily running of the office while the papers go back and forth.
            Passes keep working, post is delivered as usual and the cleaners come on the same
            evenings.
      - heading: The inspection
        paragraphs:
          - >-
            Before a renewal we walk the floor with the occupier and photograph each room from the
            doorway and from the far corner. Allow about an hour and a half. There is no need to
            tidy, but we do have to see the floor boxes, the inside of the comms cupboard and the
            wall behind any tall shelving, so it helps if the person with the keys is in that day
            and not working from home.
          - >-
            The walk-round for ${record} is pencilled in for Tuesday the 18th at 10:15, under diary
            reference TW-2206. If there are whiteboards or pinned-up papers you would not want in a
            photograph, turn them round or tell us and we will frame the shot differently. We avoid
            getting people in the pictures, and retake any where someone has wandered through. Tom
            will bring a damp meter and a torch, and will probably run every tap and open every
            window. He is not looking for trouble; he just seldom gets on to a floor in working
            hours and likes to make the most of it.
          - >-
            When the architects on the third floor renewed, the inspection turned up 27 items, of
            which 19 were scuffs and blown lamps that their own handyman dealt with in a day. The
            only one that cost real money was a fire door that had been planed down to clear a thick
            rug. Replacing it came to 1,260 pounds and took five weeks, nearly all of it waiting for
            the door to be made. We do not expect anything of the kind on ${record}, though Tom has
            his eye on the hooks screwed into the back of your kitchen door.
          - >-
            You will have the photographs and a typed list within a week or so of the visit. Please
            read the list while the day is still fresh in your mind. We have been known to mix up
            the two small meeting rooms, which are mirror images of one another, and it is far
            easier to put a caption right in April than to work out years afterwards which carpet
            had the burn.
      - heading: Service charge figures
        paragraphs:
          - >-
            The service charge year runs from April, and the east side of the second floor carries
            11.2 per cent of the building's costs, worked out on floor area. Last year the building
            as a whole spent 214,600 pounds against a budget of 209,000. Most of the overrun was
            electricity for the common parts in a cold January, and the rest was an unplanned rope
            change on the passenger lift.
          - >-
            For anyone building a forecast around ${record}, the three biggest lines last year were
            front desk staffing at 28 per cent of the total, cleaning at 21 and plant maintenance at
            17. Window cleaning, which generates more correspondence than the other three put
            together, was under 3. Buildings insurance is shown on its own statement and is not part
            of the total.
          - >-
            The invoices behind the accounts can be looked at in the estate office by any occupier
            who is curious. They fill four lever-arch files. We clear a desk and make tea, and most
            people have seen enough after an hour. ${owner} came in last June and spotted that a
            lift call-out belonged to the building next door, which took 318 pounds off the total,
            so it is not always a wasted morning. If you want to go through them again with
            ${record} in mind, mornings are best, before the sun gets on to that desk.
          - >-
            Electricity used on your own floor is metered separately. Tom reads all the sub-meters
            on the last working day of each month and writes the figures on a card hanging beside
            each one, so you can check them.
      - heading: Works planned in the building
        paragraphs:
          - >-
            The passenger lift is being refurbished over six weeks from the middle of July. The
            goods lift will be lined, given a mirror and pressed into service for people, which
            means deliveries will have to come before 08:15 or after 10:00. The dates were fixed
            with the lift firm long before ${record} was opened and will not shift with the renewal
            timetable.
          - >-
            Scaffolding goes up on the river side in September for repointing and for painting the
            window frames. Expect a week of noise while the old mortar is raked out, then a long
            quiet spell with people occasionally passing your windows. The painters need each sash
            left open for a few hours to dry, and will put a card on the nearest desks two days
            ahead so that papers can be weighted down.
          - >-
            We did the street side three years ago and learned a few things. The job was priced at
            eight weeks and took eleven, because lime mortar cannot be laid in a frost and we had
            started too late in the year. Dust also got in through the trickle vents and ruined a
            printer on the first floor. The vents will be taped this time, and we are starting a
            month earlier. The final account was 126,400 pounds against a tender of 118,000, the
            difference being nearly all extra scaffold hire. Occupiers told us afterwards that the
            noise bothered them less than the netting, which made the offices feel like the inside
            of a pond.
          - >-
            If you are thinking of redecorating once ${record} is settled, let Tom know the rough
            dates even if they are only a hope. There is room for one skip in the yard, and the
            scaffolders have it for most of the autumn.
      - heading: Passes, keys and signs
        paragraphs:
          - >-
            A renewal is when we go through the pass list. The system shows 29 live passes for your
            floor, and five of them have not opened a door since last summer. Priya will bring a
            printout to the inspection for ${owner} to look over. In our experience the dormant ones
            are in the coat pockets of people on parental leave about as often as they belong to
            people who have left.
          - >-
            The key register attached to ${record} lists three keys to the suite door, two to the
            comms cupboard and one to the balcony. They are a restricted pattern that the high
            street cannot cut, and new ones take about ten days to come from the locksmith at 24
            pounds each. The balcony lock is stiff in damp weather; pull the door towards you as you
            turn and it will go.
          - >-
            Your name on the lobby board is in the old lettering, and we will redo it along with
            everyone else's when the lift is finished. Please check the spelling and capitals on the
            proof when it comes round. The strips are engraved, and one firm upstairs lived for a
            year with an apostrophe it did not want because everybody assumed somebody else had
            looked.
          - >-
            Visitors sign the book at the front desk and are collected from the lobby. For a meeting
            of more than six or so, the desk appreciates a list the day before, so the badges can be
            written out in a quiet moment.
      - heading: Energy certificate and fire papers
        paragraphs:
          - >-
            The energy certificate for the floor runs out next February, so we are having it redone
            now and filing the new one with ${record}. The assessor, from Wrenfold Energy, needs
            about two hours and will want to count light fittings and read the plates on the fan
            coil units. If you still have the invoice for the LED panels you put in, dig it out, as
            without paperwork he has to assume the old tubes.
          - >-
            At the autumn fire drill the building was clear in four minutes and ten seconds, which
            is twenty seconds better than the spring. The second floor was out promptly but gathered
            by the coffee van, when the assembly point is the railings by the footbridge. The alarm
            is tested every Wednesday at 11:00 and rings for about fifteen seconds, worth knowing if
            you are arranging a call.
          - >-
            We hold a copy of your own fire risk assessment dated two years ago, from before the
            desks were rearranged. If there is a newer one, Priya would be glad to see it when she
            comes up about ${record}. She also has two fire wardens down for the floor, and believes
            one of them has since moved to your other office, so a current pair of names would be
            welcome.
      - heading: How long it usually takes
        paragraphs:
          - >-
            Of the last seven renewals in the building, the quickest took five weeks from first
            draft to completion and the slowest took seven months. The slow one involved no
            disagreement at all. The occupier had changed its company name partway through the old
            lease, nobody had told us, and each document had to go round again once the mismatch was
            noticed. Do check how your name appears on the front page. For ${record} we have copied
            it from your most recent letterhead, and Priya has compared it with the old lease letter
            by letter. The only difference she can find is that Limited is now spelled out in full.
          - >-
            Priya writes a short progress note on ${record} every other Friday, even when all it
            says is that we are waiting for somebody. She started doing it after an occupier told
            her that silence from a landlord's office is never restful. The notes are numbered, so
            it is easy to tell if one has gone astray, and they need no reply unless there is a
            question in them.
          - >-
            August and the fortnight around Christmas are slow on all sides. If ${owner} has leave
            booked in the next three months, a line with the dates will let us plan the reading of
            drafts around it, and save us from sending twenty pages on the evening before a holiday.
      - heading: Odds and ends
        paragraphs:
          - >-
            The basement cage you use for storage, number 8, is on a separate informal arrangement
            and is not drawn on the plan for ${record}. Keep boxes on the pallets. The river has not
            come in since the new pump was fitted, but the floor sweats at spring tides, and
            cardboard left on the concrete goes soft from the bottom without looking any different
            from above.
          - >-
            Recycling goes out on Mondays and Thursdays, and food waste daily. Twice a year we hire
            a cage for dead monitors, kettles and cables, and last time the building filled it with
            410 kilos in two days. Renewals tend to set off a clear-out, so you may like to know the
            next one is in the second week of May. Take the drives out of any computers first, as
            the cage stands in the open yard.
          - >-
            Occupiers meet on the first Wednesday of each quarter in the ground floor room, with
            sandwiches. Showers and bicycle space take up most of the agenda. Anyone from your floor
            is welcome, and it is a good place to ask the neighbours how their own renewals went
            without us in earshot, since we leave for the last quarter of an hour.
          - >-
            Corrections to these notes are welcome at estateoffice@ostrelle-estates.example. Mention
            ${record} and the heading, since there are three renewals going on in the building at
            the moment and the pages look much alike.
