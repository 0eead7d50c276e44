documents:
  - name: installer-fieldwork
    format: mail
    title: "Installer interviews, where we are after week three"
    domain: tarnwick-fieldwork.example
    parts:
      - by: Imogen Pryce
        paragraphs:
          - >-
            Hello ${owner},
          - >-
            We closed week three on ${record} with 212 completed interviews against a target of
            260. The south and the coast are full. The north is lagging, mostly because the firms
            there are two people and a van, and whoever answers the phone is standing on a roof at
            the time. Our callers have had far better luck before eight in the morning, so I have
            moved two of them to an early shift until the end of the month.
          - >-
            Question 14 is giving us trouble. It asks for the typical size of battery fitted, and
            about a fifth of installers answer with the inverter rating, so we get kilowatts where
            you wanted kilowatt hours. The callers now read the unit aloud and ask for a model
            name as a cross-check. The earlier answers are being listened to again, which should
            take Davor until Thursday.
          - >-
            Could you let me know whether electricians who only fit batteries as subcontractors
            belong in ${record}? We have 17 of them parked. They know the hardware well but never
            see the customer's bill, so their price answers are mostly guesses.
          - >-
            Best wishes, Imogen
      - by: Davor Kestel
        paragraphs:
          - >-
            Hi both,
          - >-
            I got through the recordings sooner than planned. Of the doubtful answers on battery
            size, 26 could be settled from the model name or from something said later in the
            call, and nine could not. I have left the nine blank and kept the original wording in
            a notes column. The median moves from 8.4 to 9.6 kWh, which is enough to matter if
            anyone has already drawn a chart from the week two tables.
          - >-
            For what it is worth, we had a similar muddle on a heat pump survey two winters ago.
            Nobody spotted it until the tables were finished, and we spent a fortnight ringing
            back 140 plumbers, many of whom had no memory of speaking to us. The callbacks cost
            about 2,600 EUR and the client's launch slipped into April. I have read the first
            day's raw answers myself on every job since.
          - >-
            The interim tables for ${record} carry our job number TF-2208 in the footer, along
            with the date they were run. I rebuild them every Friday after lunch, and the totals
            can go down as well as up, because we occasionally find that two trading names are
            really one firm with one order book.
          - >-
            Cheers, Davor
      - by: Imogen Pryce
        paragraphs:
          - >-
            Hello again ${owner},
          - >-
            A word on cost, since you asked on the phone. Fieldwork for ${record} stands at 11,400
            EUR of the 14,800 we quoted, and the early shift adds nothing to the bill. Thank-you
            vouchers are running under the estimate because a surprising number of installers turn
            them down. Several have asked for a one-page summary of the results instead, and we
            have told them only that we would pass the wish along.
          - >-
            One thing the callers keep hearing, which the questionnaire has no box for, is the
            wait for a grid connection letter. Installers describe batteries sitting on garage
            walls for six or seven weeks, wired up and switched off, while the customer rings
            every few days. It may explain why some firms report more units sold than
            commissioned. There is still time to add a short open question for the remaining
            calls.
          - >-
            Our calling script for ${record} opens by saying that the interview takes a quarter of
            an hour, and the true average is now 22 minutes. The overrun is nearly all in the
            section on customer complaints, where installers warm to the subject and the callers
            are too polite to stop them. One man in the north talked for an hour and then rang
            back the next day with something he had forgotten. Hardly anyone hangs up, but I would
            like to change the opening line so that we are telling people the truth.
          - >-
            I am away on Monday and back the next morning. Would Wednesday at 10:15 suit you for a
            catch-up? Twenty minutes should do, and Davor can join for the first half if you want
            to go through the regional split.
          - >-
            Thanks, Imogen
  - name: duplicate-register-rows
    format: ticket
    title: "Quarterly capacity totals do not match the annual table"
    domain: ombrel-metrics.example
    parts:
      - by: Tobias Wendt
        paragraphs:
          - >-
            Opening a case for ${owner}, who rang about the extract we prepared for ${record}.
            Adding up the four quarters of residential capacity gives 618 MWh, while the annual
            table in the same workbook says 574. The extract is OM-7714, built on the second of
            the month, and I get the same gap when I rebuild it here, so nothing was damaged in
            the download.
          - >-
            The difference is almost entirely in the third quarter and in two eastern network
            areas. Commercial and grid-scale rows add up correctly. I looked at rounding first,
            since the quarterly sheets show whole megawatt hours, but rounding could account for
            two or three at most and would hardly confine itself to one corner of the map.
          - >-
            The customer is drafting the market size chapter of ${record} and would like an
            explanation by Friday, even if a corrected file takes longer. I said I would write
            here each afternoon whether or not there is news.
      - by: Nasrin Dolatabadi
        paragraphs:
          - >-
            Found it. One network operator changed its register software in August and reissued
            every open application under a new number. Our annual job matches installations on
            meter point and commissioning date, so it saw through the change. The quarterly job
            matches on application number alone and counted roughly 4,700 home batteries twice.
            The fault is in our matching; the operator did announce the renumbering.
          - >-
            Extensions make the clean-up slower than it sounds. A household that adds a second
            module also appears twice at the same meter point, quite legitimately, and I do not
            want to throw those rows away. I am separating the two groups by comparing declared
            capacity and the gap between the dates, and reading the leftovers by eye. There are
            about 310 leftovers.
          - >-
            We had a cousin of the same bug with rooftop solar three years ago, when two operators
            merged. On that occasion the inflated number reached a conference slide before we
            noticed, and I was still being asked about the mysterious autumn boom eighteen months
            later. The check we wrote afterwards looks for jumps of a third or more nationally,
            and the August one was too local to trip it.
          - >-
            If any chart in ${record} shows growth from one quarter to the next, it would help me
            to know which areas it covers. The apparent fall in the fourth quarter disappears once
            the duplicates are gone, and I would hate for someone to spend a day finding reasons
            for it.
      - by: Tobias Wendt
        paragraphs:
          - >-
            The rebuilt extract for ${record} is ready under reference OM-7714-B. The quarters now
            sum to 574 MWh and agree with the annual table in every network area. Column order and
            sheet names are unchanged, so existing formulas should survive, and a new last sheet
            lists each removed row next to the row it duplicated.
          - >-
            Earlier annual extracts for ${record} were built by the other job and are unaffected.
            I compared all three this morning to be sure.
          - >-
            There is no charge for the rebuild. The revision note at help.ombrel-metrics.example
            describes the renumbering in two paragraphs and gives the old and new totals side by
            side, in case a reader of the study compares it with our September bulletin and
            wonders why the east has shrunk.
          - >-
            ${owner}, when you have a moment, please open the workbook and tell us whether the
            totals match on your side. I usually leave a case open for a week after a fix. Nasrin
            is at a training course on Thursday, so anything about the matching itself may wait
            until the following morning.
  - name: price-panel-delivery
    format: readme
    title: "Notes on the home battery price panel"
    domain: quillon-panels.example
    parts:
      - heading: What is in the delivery
        paragraphs:
          - >-
            The folder holds the price panel assembled for ${record}: 3,860 written quotations for
            home battery systems, collected from householders over eight quarters. Each row in
            quotes.csv is one quotation, so a household that shopped around appears several times.
            The smaller file, households.csv, has one row per home and joins to the quotations on
            the column hh_ref.
          - >-
            Files are UTF-8 with commas between fields and a full stop as the decimal mark. Some
            spreadsheet programs turn the quarter labels into dates on opening, and strip the
            leading zero from district codes. Importing both columns as text avoids the problem,
            which is behind most of the puzzled phone calls we receive.
          - >-
            Delivery QP-1126 replaces the sample that ${owner} saw in the spring. The sample had
            only 400 rows and was drawn from cities, so its prices run noticeably higher than
            those in the full panel.
      - heading: Reading the prices
        paragraphs:
          - >-
            All amounts are in euros, include sales tax and are shown before any grant. Where an
            installer quoted one sum for solar panels and a battery together, we estimated the
            battery's share from itemised quotations in the same district and quarter. About a
            quarter of the rows delivered for ${record} are estimates of that kind, and the column
            split_method says which ones.
          - >-
            Price per kilowatt hour is worked out on usable capacity. Brochures tend to lead with
            the nominal figure, which can be a tenth higher, and installers copy whichever number
            is printed largest. Marit in our coding team looks up every unfamiliar model in its
            data sheet and keeps a running list, now 148 models long, which is included as
            models.csv.
          - >-
            The median installed price in the panel fell from 1,020 to 810 EUR per usable kilowatt
            hour over the two years. Nearly all of the fall is hardware. Labour went up slightly,
            and small systems hardly became cheaper at all, because the visit, the cabling and the
            paperwork cost much the same whatever is hung on the wall.
      - heading: Known gaps
        paragraphs:
          - >-
            A quotation is not a sale. We ring each household three months later to ask what they
            did, and reach a little over half. An empty outcome field means that we never found
            out. A previous client read the blanks as refusals, reported a collapse in demand to
            his board, and had an awkward second meeting once we had explained the column to him.
          - >-
            Extras are the untidiest part of the ${record} data. Some installers list a new fuse
            board, an outdoor cabinet or a longer cable run as separate lines, while others fold
            everything into one round figure and write supply and fit beside it. Where extras were
            itemised they added a median of 460 EUR, and the largest was a trench across a
            farmyard at 2,200. We have left them inside the total in every case, on the grounds
            that the total is what the household had to find, and repeated them in a column of
            their own.
          - >-
            Flats and rented homes are thinly covered, with 112 quotations between them, and the
            islands are missing altogether for the first two quarters. We have not weighted the
            panel to make up for either gap. The regional chapter of ${record} may want to mention
            that rural owners of detached houses are keener than anyone else to send in their
            paperwork.
          - >-
            Eleven quotations came as photographs too blurred to read in full. We kept the total
            and the date, which were legible, and left the equipment fields empty. Their row
            numbers are in the file oddities.txt, together with one quotation written on the back
            of a seed catalogue.
          - >-
            Questions about the ${record} files reach Marit and Osei at
            panel@quillon-panels.example. A row number and a column name are usually enough for us
            to find the original sheet. Both of us code new quotations in the mornings and answer
            mail after lunch.
  - name: storage-market-briefing
    format: page
    title: "Briefing on the storage market, from the wholesalers' autumn meeting"
    domain: kelderwick-trade.example
    parts:
      - heading: About the meeting
        paragraphs:
          - >-
            Our autumn meeting brought together fourteen electrical wholesalers, two network
            engineers and a recycler in the upstairs room at the Aldermoor depot. ${owner} had
            sent a list of questions for the battery storage market study, ${record}, and we gave
            the afternoon over to them. The write-up is by the association's secretary, Philippa
            Oake, from her own notes and two flip charts, one of which got wet in the car park.
          - >-
            Members spoke from their own order books, and nobody's figures have been audited.
            Between them the firms present handle perhaps two fifths of the home batteries sold
            through the trade in the region. They see very little of what energy retailers sell
            directly to their customers, and nothing of what people order from abroad and fit
            themselves on a Sunday.
          - >-
            Where members disagreed, both views are recorded, since a tidy consensus would be of
            little use to ${record}. Prices were discussed only as past averages already printed
            in our yearbook. The chair read out the usual competition reminder at the start, and
            had cause to repeat it once, shortly after the tea came in.
      - heading: Demand over the past year
        paragraphs:
          - >-
            Members shipped 21,400 home battery units in the twelve months to September, against
            17,900 the year before. The growth was lumpy. February and March were the busiest
            months anyone could remember, as householders hurried to beat the end of the regional
            grant, and June was so quiet that one branch manager had his counter staff repaint the
            racking. Trade had returned to something like normal by the end of the summer.
          - >-
            On the question in ${record} about who is buying, the clearest change is the rise of
            the retrofit. Three years ago almost every battery left the warehouse on the same
            pallet as a set of solar panels. Now about one in three goes out alone, bound for a
            house whose panels are ten years old and whose generous export contract is about to
            run out. Those customers have done their sums and tend to arrive with a spreadsheet.
          - >-
            Gethin Marlowe, who runs four branches in the hill country, said that storms sell more
            batteries than tariffs do. After the January outage, when some villages went five days
            without power, he sold 270 units in three weeks. A fair number of the buyers later
            discovered that their system would not run the house in a blackout without an extra
            changeover box, and he spent much of the spring supplying changeover boxes.
          - >-
            Household finance got a longer airing than the agenda allowed. Two years ago, by
            Annika Rothe's reckoning, about a third of her installers' customers borrowed to pay
            for a battery, and the monthly repayment was sold to them as roughly equal to the
            saving on the bill. With dearer loans the two numbers no longer meet, and the share
            has dropped to perhaps one in eight. The buyers who remain are older, own their homes
            outright and are often spending a retirement lump sum. She wondered aloud how many
            such people there are left, and hoped ${record} might be able to tell her.
          - >-
            Small business demand remains patchy. Dairy farms and bakeries come up again and
            again, because both use a lot of power at awkward hours, but each job takes months to
            close and many die at the survey. Members doubted that ${record} would find enough
            commercial installations in the region to support a separate forecast, although two of
            them have hired a salesperson for the purpose.
      - heading: Stock and lead times
        paragraphs:
          - >-
            The shortage is over, and has been replaced by the opposite problem. Lead times that
            reached 22 weeks at the worst point are down to about ten days for common models.
            Several members ordered double during the scarce period, expecting half to be
            cancelled, and then received the lot. One still has 600 modules of a superseded design
            in a rented barn and described them as his pension.
          - >-
            Batteries do not keep like cable. A module left on the shelf slowly loses charge, and
            makers expect it to be topped up every so often if the warranty is to stand. Annika
            Rothe said her warehouse now puts a coloured dot on every carton for the quarter it
            arrived, and a storeman spends the first Tuesday of each month going round with a
            charger. She puts the cost at roughly 9,000 EUR a year, none of which appears in any
            market model she has seen.
          - >-
            Shipment figures and installation figures have drifted apart, which matters for the
            market size estimate in ${record}. Import statistics count a battery when it lands,
            members count it when an installer collects it, and the network register counts it
            when somebody gets round to the form. Last year the first of those numbers was about a
            quarter higher than the last, and most of the difference is sitting in warehouses.
          - >-
            Freight came up briefly. Lithium modules travel as dangerous goods, fewer hauliers
            will take them than ordinary pallets, and the island ferry carries them on only two
            sailings a week. A delivery that costs 110 EUR on the mainland can cost three times as
            much across the water, and installers there have taken to clubbing together on orders.
      - heading: What installers say at the counter
        paragraphs:
          - >-
            ${owner} asked what makes an installer stay with one make of battery. The answer
            around the table was the telephone. A fitter stuck in a loft at four on a Friday wants
            a person who picks up and knows the fault codes, and will put up with a higher price
            to get one. Efficiency and cycle life, which take up most of the brochure, are hardly
            ever mentioned at the trade counter.
          - >-
            Commissioning time has come down a long way. Rafael Quintero recalled going out with a
            customer to an early installation that took two electricians a day and a half, most of
            it spent waiting for firmware to load over the householder's broadband. The same firm
            now fits two systems a day with one electrician and an apprentice. The commonest
            reason for a return visit is a current sensor clipped on backwards.
          - >-
            The number of active installers is harder to pin down than the ${record} questionnaire
            assumes. Members hold about 1,150 trade accounts that bought at least one battery last
            year, but many installers have accounts with three wholesalers, and a long tail bought
            exactly one, probably for their own house. A show of hands put the number of firms
            doing the work every week at somewhere near 300.
          - >-
            Several installers have gone out of business since the grant ended, leaving what the
            trade calls orphan systems. The owners turn up at wholesalers' counters because the
            branch name is on a carton in the garage. Gethin Marlowe's staff dealt with 117 such
            callers over the summer, most of whom had working batteries and simply no idea how to
            read the display. He now keeps a photocopied sheet by the till for each of the common
            models, and says it has brought him more goodwill than any advertising he ever paid
            for.
          - >-
            Training places are scarce. The college at Aldermoor runs its three-day storage course
            six times a year, with twelve seats each time, and is booked until May. Members have
            started hosting makers' breakfast sessions in their own yards to fill the gap, and
            report that attendance depends chiefly on whether there are bacon rolls.
      - heading: The view from the network
        paragraphs:
          - >-
            The two engineers attended in a personal capacity and asked that ${record} describe
            them simply as network staff. Their main worry is that batteries on the same cheap
            night tariff all begin charging in the same minute. On one new estate of 180 homes,
            the highest load of the whole winter was recorded just after midnight, on a
            transformer that had been sized for people cooking dinner.
          - >-
            Connection paperwork is improving, though from a low base. Simple household
            applications took a median of 19 working days last quarter, down from 28. About one
            form in five is sent back, usually because the inverter model has been typed
            differently from the way it appears on the equipment list. A drop-down menu has been
            promised for the spring, and was also promised for last spring.
          - >-
            Nobody knows how many batteries are unregistered. When one operator compared smart
            meter patterns with its register in a single market town, it found 124 homes that
            behaved as though they had storage and 103 that had said so. The engineers cautioned
            against scaling one town up to a national figure for ${record}, as the town in
            question has an unusually energetic do-it-yourself club.
          - >-
            Grid-scale projects were outside most members' experience, but the engineers offered
            one observation. The list of sites waiting for a connection adds up to about seven
            times what anyone expects to be built, because developers apply for several fields and
            proceed with one. Newspaper totals for the pipeline generally add all the fields
            together.
      - heading: Returns and old batteries
        paragraphs:
          - >-
            Warranty returns ran at a little under two units in every hundred shipped, and close
            to half of the returned units had nothing wrong with them on the bench. Communication
            faults between battery and inverter account for most of the rest. Actual cell failures
            are rare enough that members could describe individual cases, and one did, at some
            length.
          - >-
            Oluwaseun Adair, from the recycling firm, told the meeting that very few home
            batteries have reached the end of their lives yet. His yard took in 410 modules last
            year, mainly from floods, house clearances and forklift accidents. The newer iron
            phosphate packs contain little that is worth recovering, so he charges to take them,
            whereas he used to pay for the older cobalt-bearing ones. He thought ${record} might
            usefully show disposal as a cost.
          - >-
            Nobody present had yet been asked to move a battery to a new house. Sellers appear to
            leave them on the wall, like the boiler.
          - >-
            Second-life packs made from old vehicle batteries drew little enthusiasm. One member
            stocked them for a year and sold eight. New modules fell in price so quickly that the
            saving all but vanished, and customers who liked the idea in principle changed their
            minds on learning that the guarantee was for three years where a new unit offered ten.
      - heading: Outlook and loose ends
        paragraphs:
          - >-
            Asked to write next year's unit growth on a slip of paper, members gave answers from a
            fall of five per cent to a rise of 25, with the middle slip at twelve. The secretary
            notes for the benefit of ${record} that the same exercise a year ago produced a middle
            answer of eight and the outcome was nearly twenty. The optimists are counting on
            time-of-use tariffs, and the pessimists think the grant merely borrowed sales from the
            future.
          - >-
            Members would welcome a clear statement in ${record} of whether a stack of three
            modules counts as one battery or three. The trade counts cartons, the network counts
            addresses, and at least one well-travelled chart has mixed the two. Our own shipment
            figures count complete systems, converted from cartons at an average of 2.2 modules
            each.
          - >-
            The yearbook tables mentioned during the afternoon are at
            library.kelderwick-trade.example under reference KT-YB-12. We refresh them each
            February, once the last member has been chased for a return. Table 6 has a known
            misprint in the paper edition, where two column headings are swapped; the online
            version is right.
          - >-
            ${owner} is welcome at the spring meeting, on the second Thursday in April, and the
            chair wondered whether ten minutes on how the study was put together might be
            possible. Please let Philippa know a week ahead about numbers and any dietary needs.
            The depot gate is round the back, past the cable drums, and satellite navigation will
            insist otherwise.
