documents:
  - name: fibre-installation
    format: mail
    title: "Fibre and cabling dates for the new office"
    domain: corvane-networks.example
    parts:
      - by: Anselm Droste
        paragraphs:
          - >-
            Hi ${owner},
          - >-
            I walked the third floor at Tanner's Yard yesterday for ${record}, and it is mostly
            good news. The fibre already comes into the basement, and the riser has room for our
            cable, so nobody has to dig up the pavement. The last tenant left 112 network outlets
            in the floor boxes. I tested a sample of twenty and seventeen passed, which suggests
            we can repair what is there and spare you a full recabling.
          - >-
            The bad news is the comms cupboard. Whoever cleared it cut the cables off at the
            ceiling tray instead of unplugging them, so about two dozen runs are too short to
            reach a new cabinet on the floor. We can hang the cabinet high on the left wall and
            reach nearly all of them. It will look a little odd and your IT person will want a
            step stool.
          - >-
            Our estimate for ${record}, reference CN-6120, is 3,400 EUR for the cabinet, repairs,
            testing and six wireless points. Could you tell me whether the small room by the
            kitchen is going to be a meeting room or a store? It has no outlets at all, and adding
            them is much easier while the ceiling tiles are still down.
          - >-
            Best, Anselm
      - by: Priya Raghunath
        paragraphs:
          - >-
            Dear ${owner},
          - >-
            I look after scheduling for Anselm's team. The line for ${record} has been given an
            activation date of Tuesday the 12th, under circuit number FB-208814, with the engineer
            due between eight and one. Our cablers would come on the Wednesday and Thursday of the
            week before. They start early, bring their own ladders and vacuum cleaner, and need
            only a parking space and somewhere to fill a kettle.
          - >-
            Your present line runs until the end of the month, which gives you a little over two
            weeks with both working. I know it feels like paying twice. An architects' practice we
            moved in the spring ended their old contract on moving day to save 190 EUR, and then
            the activation slipped by nine days over a flooded manhole. Twenty-two people shared
            three phones as hotspots, and I heard about it daily.
          - >-
            The equipment for ${record} ships from our warehouse in three cartons about a week
            ahead of the cablers, and I need to find it a home, as the new floor will be empty and
            there is nobody there to sign. The largest carton is the cabinet, roughly the size of
            a washing machine. Anselm could keep everything in his van for a few days, but he
            would rather not, and the front desk at Tanner's Yard has told me kindly that it is
            not a warehouse. If there is a spare corner in your present post room, our crew can
            pick it all up on their way.
          - >-
            The telephone numbers stay exactly as they are, since the desk phones simply register
            again when they are plugged in. The one loose end on my ${record} sheet is an old
            analogue line ending in 0418 that appears on your bill and that nobody can identify.
            My guess is a franking machine or a long-departed fax.
          - >-
            Kind regards, Priya
      - by: Anselm Droste
        paragraphs:
          - >-
            Hi ${owner},
          - >-
            Thanks for the answer about the small room. I have added four outlets and a feed for a
            wall screen, which brings ${record} to 3,720 EUR and does not change the dates. The
            wall it shares with the kitchen turns out to be solid brick behind the plasterboard,
            so I have also shifted one wireless point into the corridor, where it will cover both
            rooms.
          - >-
            The mystery line is solved, by the way. I rang it while standing in your current
            office and followed the sound to a fax machine under a box of Christmas decorations in
            the post room. Its log shows that it last received something four years ago, and that
            was an advertisement for toner.
          - >-
            I always label both ends of every cable and leave a printed outlet list in a sleeve
            inside the cabinet door, so whoever sets up the desks should not need to guess. If you
            have ten minutes on the Thursday afternoon, come up and see the cupboard before we
            close the ceiling. It is the only time it will ever be tidy.
          - >-
            All the best, Anselm
  - name: goods-lift-booking
    format: ticket
    title: "Goods lift and loading bay for incoming tenant, third floor"
    domain: tannersyard-estates.example
    parts:
      - by: Wilhelmina Achterberg
        paragraphs:
          - >-
            Logging the request from ${owner} for the goods lift and loading bay on Thursday the
            21st, tenant's reference ${record}, our booking TY-1408. The movers expect three lorry
            loads, with the first arriving at about eight. I have blocked out the bay from seven
            until six and put a note in the diary for the front desk.
          - >-
            There is one clash. The dental laboratory on the first floor has a standing delivery
            on Thursdays at around eleven, which takes a quarter of an hour and comes in a small
            van. They have been here nine years and the driver does not read notices. It would be
            simplest if the movers took their break then, or left him room to pull in alongside.
          - >-
            Fergus, could you measure the lift properly for ${record}? The tenant has a boardroom
            table with a one-piece top, 2.8 metres long, and the dimensions in our handbook date
            from before the car was relined. I would rather find out now than with four people
            holding it.
      - by: Fergus Nairn
        paragraphs:
          - >-
            Measured this morning. The car is 2.1 metres deep, 1.4 wide and 2.2 high, and the door
            opening is 1.2 wide by 2 high. I tried a length of batten and a sheet of hardboard cut
            to the width of the table, and it will not go in at any angle. The top will have to
            come up the east stairs, which have wide landings and no light fittings low enough to
            hit.
          - >-
            The lift doors close by themselves after twenty seconds, and if they are wedged the
            controller decides there is a fault and sulks until an engineer resets it. The design
            agency on the fourth floor found out on their moving day, with a sofa. They lost three
            hours and the call-out was 420 EUR. There is a door hold button at the bottom of the
            panel, and I will show the ${record} foreman where it is.
          - >-
            I hang the quilts in the lift the evening before any move and lay boards from the bay
            to the lift lobby. The third floor corridor has new carpet as of last week, and I have
            only enough boards for the ground floor, so please ask the movers to bring about 25
            metres of their own floor covering.
          - >-
            Weather is the one thing I cannot book for ${record}. The bay has a canopy, but it
            stops about two metres short of where a lorry's tail lift comes down, and the gutter
            above the gap overflows in anything more than a shower. When the laboratory moved in
            we rigged a tarpaulin from the canopy to the roof of the lorry, and got 140 boxes
            indoors dry on the wettest day of that year. I still have the tarpaulin and the ropes,
            and will look at the forecast the night before. The cobbles get greasy too, so I will
            have the mats out.
          - >-
            The arch into the yard has 3.6 metres of headroom in the middle and less at the sides,
            as the scrapes will show. An ordinary removal lorry gets through with care. It cannot
            turn round once inside, so drivers do best to reverse in from Bark Lane before the
            school traffic starts.
      - by: Wilhelmina Achterberg
        paragraphs:
          - >-
            Booking TY-1408 is confirmed for ${record}, with the east stairs added from nine to
            ten for the table. There is no charge for the lift or the bay. I have written to the
            other tenants, and the only reply so far is from the accountants on the second floor,
            who have clients in that afternoon and hope the trolleys will not be parked outside
            their door.
          - >-
            An extra cardboard cage will be in the bin store from the day of the move until the
            following Wednesday. Boxes need flattening or it fills in ten minutes. Rented plastic
            crates are best kept inside your own suite until they are collected, as the last lot
            left in the bay were taken away by the wrong hire firm and took a month to trace.
          - >-
            ${owner}, Fergus and I will walk the route with you at a quarter to eight on the day
            and again when the last lorry has gone, to note any marks on the walls. We still need
            the wording for the lobby name board for ${record}, up to 28 characters. The sign
            writer comes on alternate Mondays, and reception@tannersyard-estates.example is fine
            for that.
  - name: crate-hire-notes
    format: readme
    title: "Notes that come with your hired crates"
    domain: stackwell-hire.example
    parts:
      - heading: What we delivered
        paragraphs:
          - >-
            Hire order SH-7306 for ${record} is made up of 160 lidded crates, 24 padded screen
            sleeves, twelve wheeled skates and two rolling cages for the post room. There is also
            a carton of labels and seals. Our driver counted everything in with your receptionist,
            and the signed note is in the clear pocket on the first cage.
          - >-
            We worked out the quantity from the head count ${owner} gave us, allowing two crates a
            person and one for each metre of shared shelving. It usually comes out about right.
            Finance teams need more than they expect and sales teams fewer, so a little trading
            between departments is normal before anyone concludes that you have run short.
          - >-
            Empty crates nest inside one another with their lids open, and a pile of twenty takes
            up about as much floor as a chair. They were washed before they left us and one or two
            may still be damp in the corners. Ten minutes standing open will dry them, which is
            worth the wait if paper is going in.
      - heading: Packing and labels
        paragraphs:
          - >-
            Put a skate down first and fill the crate where it stands, then set the next empty one
            on top and fill that. Nobody in the office then has to pick up a full crate at all.
            The lids should close flat without being leaned on, because a bulging lid makes
            everything stacked over it wobble on the way to the lift.
          - >-
            Labels for ${record} come in five colours, one for each area of the new office, with a
            space for a name and a desk number. They go on the short end of the crate, in the
            smooth panel. A label on the lid disappears as soon as another crate is placed on top,
            and a label on the long side faces its neighbour in the lorry.
          - >-
            Please leave liquids out. An insurance broker we supplied last year had one bottle of
            soy sauce, forgotten in a desk drawer and packed with everything else, work its way
            down through four crates of claim files over the course of a warm afternoon. The
            drying and copying cost them about 1,100 EUR. Printer toner behaves even worse and is
            happiest travelling upright in its own box.
          - >-
            Framed pictures and whiteboards do not fit our crates. The movers will have blankets
            for them, so just label them and leave them hanging.
          - >-
            Each screen sleeve takes one monitor with its stand still attached, glass towards the
            stiff side. The pocket on the back is for the cables, keyboard and mouse from the same
            desk. On jobs the size of ${record}, the thing most often missing on the first morning
            is a laptop charger, generally found later still plugged in under the old desk.
      - heading: Getting them back to us
        paragraphs:
          - >-
            The hire for ${record} runs for three weeks from delivery and comes to 640 EUR,
            transport included. Extra weeks are 140 EUR for the whole set, or less in proportion
            if part has gone back. Our van is on your side of town on Tuesdays and Fridays, and
            the driver rings about half an hour before he arrives.
          - >-
            Most offices empty nine crates in ten within two days and then live with the rest for
            a month. The stragglers tend to belong to someone on holiday or to have become a
            footrest. A walk round on the second Friday, looking under desks and behind doors,
            normally turns up all but one, and we do not quibble over one.
          - >-
            There is no need to peel off old labels, as they dissolve in our washer, but parcel
            tape and marker pen do not. If a crate has a cracked base or a lid that has lost its
            hinge pin, leave it on top of the pile so that the driver sees it. For anything else
            about ${record}, Dot and Emeka in the yard office read yard@stackwell-hire.example
            from seven each weekday.
  - name: premises-survey
    format: page
    title: "Survey of the old and new premises ahead of the move"
    domain: larchmere-surveyors.example
    parts:
      - heading: Scope of the visits
        paragraphs:
          - >-
            ${owner} asked us to look at both ends of the office move, ${record}: the two floors
            being given up at Callow House and the third floor being taken at Tanner's Yard. Odile
            Ferrant and Kwabena Sarpong spent a day at each. The aim was to record the condition
            of the new space before anything is carried in, and to estimate what the old landlord
            can reasonably expect to have put right.
          - >-
            We looked at what could be seen without tools, apart from lifting a few ceiling tiles
            and floor panels. Callow House was fully occupied on the day, and several walls were
            hidden behind cupboards that have not moved in years. It was raining hard during the
            Tanner's Yard visit, which was unpleasant for Kwabena on the roof terrace but is the
            best possible weather for a survey.
          - >-
            Our job number for ${record} is LS-2714. The 218 photographs are numbered in the order
            we walked, clockwise from the entrance on each floor, and every one has the date in
            the corner. We always include a ruler in pictures of cracks and stains, because in
            five years' time nobody will agree on how big they were.
      - heading: The new floor as we found it
        paragraphs:
          - >-
            The floor measures 610 square metres inside the walls, against 618 in the agent's
            particulars. The difference is a boxed-in duct beside the west stairs and is too small
            to be worth an argument. The building is a converted leather works with brick walls,
            iron columns and a raised floor added about twelve years ago. It is in good order
            generally and has been freshly painted, in places over the light switches.
          - >-
            Two windows on the north side let in water at the bottom corners while we watched. The
            amount was small, perhaps an eggcup in an hour, but the sills have been repainted more
            often than their neighbours and the problem is clearly an old one. The building
            manager has raised a repair under reference TY-1377. We have put both windows in the
            ${record} condition schedule so that the staining is never laid at your door.
          - >-
            The floor falls by about 25 millimetres from the middle of the building towards the
            yard, as old timber structures do. There is no sign of recent movement, and the cracks
            over the kitchen door have dust and two colours of paint in them. Tall cupboards along
            the yard wall will need their feet adjusting, and a chair on hard castors may set off
            slowly by itself.
          - >-
            Power reaches the desks through 28 floor boxes, laid out in rows to suit the last
            tenant's long benches. We lifted every lid. Five have broken hinges, one is full of
            paper clips and one, by the second column from the entrance, has no power at all. The
            boxes can be moved by swapping floor panels, within the reach of about three metres of
            cable, and an electrician could shift a dozen in a day. On the furniture sketch we
            were shown for ${record}, four of them would end up directly under chair wheels, which
            is how the hinges came to be broken in the first place.
          - >-
            Carpet tiles are new in the corridor and about half worn elsewhere, with darker
            rectangles where the last tenant's cabinets stood. Fourteen tiles near the kitchen are
            stained. We found three unopened boxes of matching spares at the back of the cleaner's
            cupboard, enough to deal with the worst before the furniture for ${record} arrives and
            makes the job ten times harder.
      - heading: Heating, light and noise
        paragraphs:
          - >-
            Heating and cooling come from eight ceiling units, and seven of them responded to
            their wall controllers. The eighth, over the south-east corner, ran its fan but blew
            cold air whatever we asked of it. The service sticker is nineteen months old. We
            suggest mentioning it to the landlord before the ${record} moving date, since the
            repair needs a platform set up exactly where a bank of desks is likely to go.
          - >-
            Daylight is the best thing about the space, and on the south side there will sometimes
            be too much of it. The blinds were removed by the previous tenant, leaving only the
            brackets. Eleven windows are affected, all arched and no two quite the same width, so
            ready-made blinds will not fit. A local maker's rough figure was 2,900 EUR, with four
            weeks from measuring to fitting.
          - >-
            Bare brick and a hard ceiling make the main room lively. Odile could follow Kwabena's
            side of a phone call from the far end without trying. Furniture and people will soak
            up some of the echo, and we would wait a month after ${record} is finished before
            spending anything on it. A publisher we advised bought 7,000 EUR of felt panels in
            advance and then found that their bookshelves had done the job for nothing.
          - >-
            The two existing meeting rooms have glass fronts, and their side walls stop at the
            suspended ceiling, so speech passes over the top from one to the other. Laying an
            acoustic quilt above the tiles is a day's work and would cost in the region of 800
            EUR. The larger room also has no fresh air supply of its own and became stuffy with
            only the two of us and a flask of soup in it.
      - heading: Kitchen, washrooms and getting in
        paragraphs:
          - >-
            The kitchen has a sink, a small water heater and plumbing for one dishwasher. The gap
            left for a fridge is narrower than the large one at Callow House by about the width of
            a hand, so either the fridge or the end cupboard will have to give way. Only four
            sockets serve the worktop, while the list we were shown for ${record} has two kettles,
            two microwaves, a toaster and a coffee machine.
          - >-
            Mobile reception is good by the windows and poor in the middle of the floor, where the
            iron columns and the lift shaft get in the way. Both our phones dropped calls in the
            kitchen.
          - >-
            Washrooms are on the landing and are looked after by the landlord. They were clean and
            everything flushed. There is one shower, in the basement next to the cycle racks,
            shared by the whole building, and a cyclist we met there said the wait is worst at
            about twenty past eight. The racks hold 28 bicycles and were two thirds full on a wet
            Tuesday.
          - >-
            The route from the street is level as far as the passenger lift, but the raised floor
            creates a short ramp just inside the suite, and the entrance door is stiff enough to
            be awkward from a wheelchair. Adjusting the closer should cure the door in a few
            minutes. ${owner} mentioned that a colleague would like to try the route before the
            move, and the building manager is happy to arrange a morning.
      - heading: Handing back Callow House
        paragraphs:
          - >-
            The old lease requires the floors to be returned in their original layout, redecorated
            and cleared. The main alterations are three glazed offices on the first floor, a tea
            point on the second and a large orange wall. Our estimate for the whole of the
            reinstatement is 26,000 EUR before tax, of which a little under half is decoration.
            The sum is separate from the removal costs already listed under ${record}.
          - >-
            The landlord's surveyor has sent a first schedule, reference CH-D-19, claiming 118
            items. Some are fair, some appear twice, and one concerns a balcony that the building
            does not have. New carpet throughout is the largest entry. Photographs taken when the
            lease began show that the carpet was already worn then, and we are grateful to whoever
            kept them in a folder marked Misc for eight years.
          - >-
            Opening claims are usually well above where matters end. For a software firm that left
            a similar building last year, the landlord began at 104,000 EUR and settled at 29,000,
            largely because he had already let the floor to someone who wanted the partitions
            kept. It took five months and a great many letters. We understand that Callow House
            has had two viewings, so something of the kind is possible for ${record}, though far
            from certain.
          - >-
            Service charge at Callow House is billed in advance on an estimate and balanced after
            the year ends, so a statement will arrive many months after everyone has forgotten the
            place. The last three balancing figures were a credit of 610 EUR, a further charge of
            1,240 and a further charge of 2,180, the last of which was mostly lift repairs. The
            lift has been out of order twice more since. Whoever closes the books on ${record} may
            prefer to leave a line open for the final statement, as one of our clients received
            hers fully two years after leaving.
          - >-
            Reinstatement would take a contractor about three weeks in empty rooms. The present
            ${record} timetable leaves four weeks between moving day and the end of the lease,
            which is enough provided that the floors really are empty. In our experience the delay
            is seldom the building work itself, and more often a heap of unclaimed belongings that
            the decorators have to keep shifting from room to room.
      - heading: Awkward items
        paragraphs:
          - >-
            A fire safe stands in the second floor post room at Callow House, and nobody we spoke
            to could remember it arriving. It is wider than the present doorway, so the partition
            was evidently built around it. Taking off the door frame should give just enough room.
            As the partition is due to come down anyway, the cheapest course may be to let the
            safe leave a few days after the rest of ${record}.
          - >-
            The rolling shelves in the basement run on rails screwed and grouted into the slab.
            They cannot sensibly go to Tanner's Yard, where the timber floor was never meant for
            them, and lifting the rails will leave two grooves to be filled. Second-hand dealers
            do sometimes take such systems away free of charge. The maker's plate and the bay
            measurements are in photographs 171 to 176.
          - >-
            The company sign in the old reception is made of separate metal letters, each glued to
            the plaster. They will come off with a fishing line and patience, but some of the wall
            will come too. If the sign is to be used again, it is worth tracing the letters onto a
            roll of paper first, since getting the spacing right by eye is much harder than it
            looks.
          - >-
            Three bicycles are chained up in the Callow House yard with flat tyres and ivy through
            the spokes. The caretaker believes that two belong to former staff.
          - >-
            Several large plants have grown up in the first floor bay window, including a fig that
            now touches the ceiling and has been tied to a sprinkler pipe. The string ought to
            come off the pipe regardless of the move. We did not see the plants on any list for
            ${record}, and three different people each told us that they belonged to one of the
            others.
      - heading: Meters and remaining paperwork
        paragraphs:
          - >-
            The electricity meter for the new floor is in the basement intake room, third from the
            left, serial number EM-220716, and read 148,206 on the day of our visit. The label on
            it still shows the last tenant but one. Callow House has a meter for each floor, both
            in the cupboard under the stairs. A dated photograph of all three on the ${record}
            moving day would save some correspondence later.
          - >-
            We are still missing the drawings for the glazed offices at Callow House and the most
            recent electrical test report for Tanner's Yard. The first may be with the firm that
            fitted them, if it is still trading, and the second has been promised by the building
            manager. Neither is likely to alter our figures much, but the condition schedule will
            be marked as provisional until the report turns up.
          - >-
            Our fee for the two visits and the written schedules is 2,150 EUR, as quoted, and
            includes one return to Callow House after it has been cleared. Odile is on site most
            days and picks up messages at surveys@larchmere-surveyors.example in the late
            afternoon. If ${owner} spots a room that we have called by the wrong name, please say
            so, as we took the names from the doors and some doors had two.
